/* gemv for each of `count` matrices, on the terms of magmablas_zgemm_batched. trans is not
 * MagmaConjNoTrans.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

MAGMA_EXTERN magma_int_t magmablas_zgemv_batched(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
    magmaDoubleComplex const *const *dA, magma_int_t ldda, magmaDoubleComplex const *const *dx,
    magma_int_t incx, magmaDoubleComplex beta, magmaDoubleComplex **dy, magma_int_t incy,
    magma_int_t count, magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zgemv_batched_strided(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
    magmaDoubleComplex_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
    magmaDoubleComplex_const_ptr dx, magma_int_t incx, magma_int_t stridex, magmaDoubleComplex beta,
    magmaDoubleComplex_ptr dy, magma_int_t incy, magma_int_t stridey, magma_int_t count,
    magma_queue_t queue);
