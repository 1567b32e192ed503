/* MAGMA's drivers that put some eigenvectors into a matrix of their own. Both take the method of
 * magma_zheevdx, and treat workspaces and queries as it does. Every array is on the host. Unlike
 * LAPACK's, they have an rwork in s and d too.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* As magmablas_zheevdx, with the vectors in Z.
 * @param A [in, out] the n x n Hermitian matrix, whose triangle may be overwritten
 * @param abstol [unused] a tolerance
 * @param w [out] the eigenvalues found
 * @param Z [out] with `MagmaVec`, their eigenvectors, in as many columns of n elements
 * @param isuppz [out] for each vector 1 and n, between which it is not zero; may be NULL
 * @param rwork [out] gets the size for `lrwork` in its first element; may be NULL
 * @param lrwork the number of elements of `rwork`, or -1 to ask for it */
MAGMA_EXTERN magma_int_t magma_zheevr(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,
                                      magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                                      magma_zreal_t vl, magma_zreal_t vu, magma_int_t il,
                                      magma_int_t iu, magma_zreal_t abstol, magma_int_t *mout,
                                      magma_zreal_t *w, magmaDoubleComplex *Z, magma_int_t ldz,
                                      magma_int_t *isuppz, magmaDoubleComplex *work,
                                      magma_int_t lwork, magma_zreal_t *rwork, magma_int_t lrwork,
                                      magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);

/* As magmablas_zheevdx, with the vectors in Z.
 * @param A [in, out] the n x n Hermitian matrix, whose triangle may be overwritten
 * @param abstol [unused] a tolerance
 * @param w [out] the eigenvalues found
 * @param Z [out] with `MagmaVec`, their eigenvectors, in as many columns of n elements
 * @param rwork [unused] may be NULL
 * @param iwork [unused] may be NULL
 * @param ifail [out] a 0 for each vector; may be NULL */
MAGMA_EXTERN magma_int_t magma_zheevx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,
                                      magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                                      magma_zreal_t vl, magma_zreal_t vu, magma_int_t il,
                                      magma_int_t iu, magma_zreal_t abstol, magma_int_t *mout,
                                      magma_zreal_t *w, magmaDoubleComplex *Z, magma_int_t ldz,
                                      magmaDoubleComplex *work, magma_int_t lwork,
                                      magma_zreal_t *rwork, magma_int_t *iwork, magma_int_t *ifail,
                                      magma_int_t *info);
