/* The generalized eigenproblems A x = w B x (itype 1), A B x = w x (2) and B A x = w x (3), for
 * Hermitian n x n matrices that are given by the triangle uplo. B is positive definite.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Given the Cholesky factor of B, replaces A by the matrix of an ordinary problem with the same
 * eigenvalues: L^-1 A L^-H or U^-H A U^-1 for itype 1, and else L^H A L or U A U^H. */
MAGMA_EXTERN magma_int_t magmablas_zhegst(magma_int_t itype, magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                                          magma_queue_t queue);

/* As magmablas_zheevd, and B is replaced by its Cholesky factor. The eigenvectors have X^H B X = I,
 * or X^H B^-1 X = I for itype 3. If B's leading minor of order i is not positive, or holds NaN or
 * Inf, *dinfo is n + i, and A and w are of no use. */
MAGMA_EXTERN magma_int_t magmablas_zhegvd(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo,
                                          magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magmaDoubleComplex_ptr dB,
                                          magma_int_t lddb, magma_zreal_t *dw, magma_int_t *dinfo,
                                          magma_queue_t queue);

/* The same for a range, as in magmablas_zheevdx. After a bad B, *dmout is 0. */
MAGMA_EXTERN magma_int_t magmablas_zhegvdx(magma_int_t itype, magma_vec_t jobz, magma_range_t range,
                                           magma_uplo_t uplo, magma_int_t n,
                                           magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                           magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                           magma_zreal_t vl, magma_zreal_t vu, magma_int_t il,
                                           magma_int_t iu, magma_int_t *dmout, magma_zreal_t *dw,
                                           magma_int_t *dinfo, magma_queue_t queue);
