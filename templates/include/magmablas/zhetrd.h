/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A = Q T Q^H for a Hermitian A given by one triangle, where T is real and tridiagonal. The storage
 * is LAPACK's: T's diagonal goes to d (n elements) and its neighbour to e (n - 1), and both also
 * replace those of A. The rest of the triangle, with tau (n - 1), holds Q's reflectors for
 * magmablas_zunmtr. The imaginary parts of A's diagonal are ignored. */
MAGMA_EXTERN magma_int_t magmablas_zhetrd(magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_zreal_t *dd, magma_zreal_t *de,
                                          magmaDoubleComplex_ptr dtau, magma_queue_t queue);

/* The same with d, e and tau in host memory, where the n x n matrix wA also gets a copy of A's
 * triangle. It runs on the current device's default stream, and waits. `work` is NULL, or host
 * memory of lwork >= n * magma_get_zhetrd_nb(n) elements. A call with lwork = -1 only puts that
 * size into work[0], and needs no other array. The status is also in *info. */
MAGMA_EXTERN magma_int_t magma_zhetrd_gpu(magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_zreal_t *d, magma_zreal_t *e,
                                          magmaDoubleComplex *tau, magmaDoubleComplex *wA,
                                          magma_int_t ldwa, magmaDoubleComplex *work,
                                          magma_int_t lwork, magma_int_t *info);

/* A block size, for programs that size `work` by it. */
MAGMA_EXTERN magma_int_t magma_get_zhetrd_nb(magma_int_t n);
