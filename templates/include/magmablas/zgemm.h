/* @precisions only z -> dz sc */
#pragma once

#include "magma_types.h"

/* C = alpha op(A) op(B) + beta C, where op(A) is real and m x k, and op(B) is complex and k x n.
 * MagmaConjNoTrans conjugates without transposing. */
MAGMA_EXTERN magma_int_t magmablas_zgemm(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                         magma_int_t n, magma_int_t k, magma_zscalar_t alpha,
                                         const magma_zmatrix_t *dA, magma_int_t ldda,
                                         magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                                         magma_zscalar_t beta, magmaDoubleComplex_ptr dC,
                                         magma_int_t lddc, magma_queue_t queue);
