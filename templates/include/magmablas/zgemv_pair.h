/* @precisions normal z -> s d c dz sc */
#pragma once

#include "magma_types.h"

/* y = alpha A x + beta y and v = alpha op(A) u + beta v, in one read of the m x n matrix A. trans
 * is MagmaTrans or MagmaConjTrans. With m = 0 or n = 0, y and v are left alone. */
MAGMA_EXTERN magma_int_t magmablas_zgemv_pair(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                              magma_zscalar_t alpha, const magma_zmatrix_t *dA,
                                              magma_int_t ldda, magmaDoubleComplex_const_ptr dx,
                                              magma_int_t incx, magmaDoubleComplex_const_ptr du,
                                              magma_int_t incu, magma_zscalar_t beta,
                                              magmaDoubleComplex_ptr dy, magma_int_t incy,
                                              magmaDoubleComplex_ptr dv, magma_int_t incv,
                                              magma_queue_t queue);
