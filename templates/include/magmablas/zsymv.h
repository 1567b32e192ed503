/* @precisions normal z -> s d c dz sc */
#pragma once

#include "magma_types.h"

/* y = alpha A x + beta y, for a symmetric n x n matrix A of which only the triangle uplo is read.
 * A complex symmetric matrix has a complex diagonal, and nothing is conjugated. */
typedef magma_int_t magma_zsymv_t(magma_uplo_t uplo, magma_int_t n, magma_zscalar_t alpha,
                                  const magma_zmatrix_t *dA, magma_int_t ldda,
                                  magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                  magma_zscalar_t beta, magmaDoubleComplex_ptr dy, magma_int_t incy,
                                  magma_queue_t queue);
MAGMA_EXTERN magma_zsymv_t magmablas_zsymv;
#if !MAGMA_Z_IS_MIXED
MAGMA_SPELLING(magmablas_zsymv_q, magmablas_zsymv);
MAGMA_SPELLING(magma_zsymv, magmablas_zsymv);
#endif

/* The same bits, with the caller's workspace of lwork >= ldda * ceil(n / 64) elements, which may
 * hold anything. */
typedef magma_int_t magma_zsymv_work_t(magma_uplo_t uplo, magma_int_t n, magma_zscalar_t alpha,
                                       const magma_zmatrix_t *dA, magma_int_t ldda,
                                       magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                       magma_zscalar_t beta, magmaDoubleComplex_ptr dy,
                                       magma_int_t incy, magmaDoubleComplex_ptr dwork,
                                       magma_int_t lwork, magma_queue_t queue);
MAGMA_EXTERN magma_zsymv_work_t magmablas_zsymv_work;
