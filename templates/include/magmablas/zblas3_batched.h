/* gemm and trsm for each of `count` matrices. Arrays of pointers are in the queue's memory. A
 * stride is the distance in elements from one matrix to the next; results must not overlap.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

MAGMA_EXTERN magma_int_t magmablas_zgemm_batched(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, magma_int_t ldda,
    magmaDoubleComplex const *const *dB, magma_int_t lddb, magmaDoubleComplex beta,
    magmaDoubleComplex **dC, magma_int_t lddc, magma_int_t count, magma_queue_t queue);
MAGMA_SPELLING(magma_zgemm_batched, magmablas_zgemm_batched);

MAGMA_EXTERN magma_int_t magmablas_zgemm_batched_strided(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
    magma_int_t strideA, magmaDoubleComplex_const_ptr dB, magma_int_t lddb, magma_int_t strideB,
    magmaDoubleComplex beta, magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_int_t strideC,
    magma_int_t count, magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_ztrsm_batched(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
    magma_int_t n, magmaDoubleComplex alpha, magmaDoubleComplex **dA, magma_int_t ldda,
    magmaDoubleComplex **dB, magma_int_t lddb, magma_int_t count, magma_queue_t queue);

/* dout[i] = dA + i stride + row + column ldda, for i below count. */
MAGMA_EXTERN magma_int_t magma_zset_pointer(magmaDoubleComplex **dout, magmaDoubleComplex *dA,
                                            magma_int_t ldda, magma_int_t row, magma_int_t column,
                                            magma_int_t stride, magma_int_t count,
                                            magma_queue_t queue);
