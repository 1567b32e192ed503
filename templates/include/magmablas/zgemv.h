/* @precisions normal z -> s d c dz sc */
#pragma once

#include "magma_types.h"

/* y = alpha op(A) x + beta y for an m x n matrix A. MagmaConjNoTrans gives conj(A) x. With m = 0 or
 * n = 0, y is left alone. */
typedef magma_int_t magma_zgemv_t(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                  magma_zscalar_t alpha, const magma_zmatrix_t *dA,
                                  magma_int_t ldda, magmaDoubleComplex_const_ptr dx,
                                  magma_int_t incx, magma_zscalar_t beta, magmaDoubleComplex_ptr dy,
                                  magma_int_t incy, magma_queue_t queue);
MAGMA_EXTERN magma_zgemv_t magmablas_zgemv;

/* z = alpha op(A) x + beta y. y is kept, unless z is y, with the same increment; they must not
 * overlap otherwise. If x is empty, z = y whatever beta is. */
MAGMA_EXTERN magma_int_t magmablas_zgemv_oop(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                             magma_zscalar_t alpha, const magma_zmatrix_t *dA,
                                             magma_int_t ldda, magmaDoubleComplex_const_ptr dx,
                                             magma_int_t incx, magma_zscalar_t beta,
                                             magmaDoubleComplex_const_ptr dy, magma_int_t incy,
                                             magmaDoubleComplex_ptr dz, magma_int_t incz,
                                             magma_queue_t queue);

#if !MAGMA_Z_IS_MIXED
MAGMA_SPELLING(magmablas_zgemv_q, magmablas_zgemv);
MAGMA_SPELLING(magma_zgemv, magmablas_zgemv);

/* y = alpha A conj(x) + beta y */
typedef magma_int_t magma_zgemv_conj_t(magma_int_t m, magma_int_t n, magma_zscalar_t alpha,
                                       const magma_zmatrix_t *dA, magma_int_t ldda,
                                       magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                       magma_zscalar_t beta, magmaDoubleComplex_ptr dy,
                                       magma_int_t incy, magma_queue_t queue);
MAGMA_EXTERN magma_zgemv_conj_t magmablas_zgemv_conj;
MAGMA_SPELLING(magmablas_zgemv_conj_q, magmablas_zgemv_conj);
#endif
