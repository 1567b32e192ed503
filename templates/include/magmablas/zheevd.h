/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* The eigenvalues of a Hermitian n x n matrix A, given by one triangle, go to w in ascending order.
 * With MagmaVec, the orthonormal eigenvectors replace all of A. With MagmaNoVec, the triangle is
 * overwritten. The imaginary parts of A's diagonal are ignored.
 *
 * *dinfo, in device memory, is 0, or 1 if the triangle holds NaN or Inf; then all of w is NaN. Any
 * other matrix is solved. An eigenvalue beyond the largest number is infinite. If A is block
 * diagonal, as a padded matrix is, each block is solved to its own rounding. */
MAGMA_EXTERN magma_int_t magmablas_zheevd(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_zreal_t *dw, magma_int_t *dinfo,
                                          magma_queue_t queue);

/* The same for some of the eigenvalues: MagmaRangeAll, those in (vl, vu] with MagmaRangeV, or the
 * il-th to the iu-th, counted from 1, with MagmaRangeI. Their number goes to *dmout, in device
 * memory, and they and their vectors to the front of w and A. The rest of both may be overwritten,
 * so w needs room for n. Only a range by index saves time. */
MAGMA_EXTERN magma_int_t magmablas_zheevdx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,
                                           magma_int_t n, magmaDoubleComplex_ptr dA,
                                           magma_int_t ldda, magma_zreal_t vl, magma_zreal_t vu,
                                           magma_int_t il, magma_int_t iu, magma_int_t *dmout,
                                           magma_zreal_t *dw, magma_int_t *dinfo,
                                           magma_queue_t queue);
