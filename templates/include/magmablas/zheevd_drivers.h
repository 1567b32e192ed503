/* MAGMA's drivers for Hermitian eigenproblems. They take no queue, wait, and return *info. An array
 * whose name starts with d is on the device, and every other on the host.
 *
 * The workspaces are not used: any size from 1 up will do. If lwork, lrwork or liwork is -1, a call
 * only puts sizes into work[0], rwork[0] and iwork[0], and needs no other array. Each is enough for
 * LAPACK's eigensolvers with the same jobz, or is 1 if magma_int_t cannot hold that. The _2stage
 * forms are the same routines. The _m forms take any ngpu >= 0, and compute on the current device.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* As magmablas_zheevd. */
MAGMA_EXTERN magma_int_t magma_zheevd(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                      magmaDoubleComplex *A, magma_int_t lda, magma_zreal_t *w,
                                      magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                      magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                      magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zheevd_m(magma_int_t ngpu, magma_vec_t jobz, magma_uplo_t uplo,
                                        magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                                        magma_zreal_t *w, magmaDoubleComplex *work,
                                        magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                        magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                        magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);

/* As magmablas_zheevdx. w has room for n values, and A for n vectors. */
MAGMA_EXTERN magma_int_t magma_zheevdx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,
                                       magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                                       magma_zreal_t vl, magma_zreal_t vu, magma_int_t il,
                                       magma_int_t iu, magma_int_t *mout, magma_zreal_t *w,
                                       magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                       magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                       magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zheevdx_m(magma_int_t ngpu, magma_vec_t jobz, magma_range_t range,
                                         magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                                         magma_int_t lda, magma_zreal_t vl, magma_zreal_t vu,
                                         magma_int_t il, magma_int_t iu, magma_int_t *mout,
                                         magma_zreal_t *w, magmaDoubleComplex *work,
                                         magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                         magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                         magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);
MAGMA_SPELLING(magma_zheevdx_2stage, magma_zheevdx);
MAGMA_SPELLING(magma_zheevdx_2stage_m, magma_zheevdx_m);

/* As magmablas_zhegvd. If B is not definite, A is unchanged. */
MAGMA_EXTERN magma_int_t magma_zhegvd(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo,
                                      magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                                      magmaDoubleComplex *B, magma_int_t ldb, magma_zreal_t *w,
                                      magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                      magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                      magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zhegvd_m(magma_int_t ngpu, magma_int_t itype, magma_vec_t jobz,
                                        magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                                        magma_int_t lda, magmaDoubleComplex *B, magma_int_t ldb,
                                        magma_zreal_t *w, magmaDoubleComplex *work,
                                        magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                        magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                        magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);

/* As magmablas_zhegvdx. */
MAGMA_EXTERN magma_int_t magma_zhegvdx(magma_int_t itype, magma_vec_t jobz, magma_range_t range,
                                       magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                                       magma_int_t lda, magmaDoubleComplex *B, magma_int_t ldb,
                                       magma_zreal_t vl, magma_zreal_t vu, magma_int_t il,
                                       magma_int_t iu, magma_int_t *mout, magma_zreal_t *w,
                                       magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                       magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                       magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zhegvdx_m(magma_int_t ngpu, magma_int_t itype, magma_vec_t jobz,
                                         magma_range_t range, magma_uplo_t uplo, magma_int_t n,
                                         magmaDoubleComplex *A, magma_int_t lda,
                                         magmaDoubleComplex *B, magma_int_t ldb, magma_zreal_t vl,
                                         magma_zreal_t vu, magma_int_t il, magma_int_t iu,
                                         magma_int_t *mout, magma_zreal_t *w,
                                         magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                         magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                         magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);
MAGMA_SPELLING(magma_zhegvdx_2stage, magma_zhegvdx);
MAGMA_SPELLING(magma_zhegvdx_2stage_m, magma_zhegvdx_m);

/* As magmablas_zheevd and magmablas_zheevdx, with only the matrix on the device. */
MAGMA_EXTERN magma_int_t magma_zheevd_gpu(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_zreal_t *w, magmaDoubleComplex *wA,
                                          magma_int_t ldwa, magmaDoubleComplex *work,
                                          magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                          magma_zreal_t *rwork, magma_int_t lrwork,
#endif
                                          magma_int_t *iwork, magma_int_t liwork,
                                          magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zheevdx_gpu(
    magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n,
    magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_zreal_t vl, magma_zreal_t vu, magma_int_t il,
    magma_int_t iu, magma_int_t *mout, magma_zreal_t *w, magmaDoubleComplex *wA, magma_int_t ldwa,
    magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
    magma_zreal_t *rwork, magma_int_t lrwork,
#endif
    magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);

/* As magmablas_zhegst. */
MAGMA_EXTERN magma_int_t magma_zhegst(magma_int_t itype, magma_uplo_t uplo, magma_int_t n,
                                      magmaDoubleComplex *A, magma_int_t lda,
                                      const magmaDoubleComplex *B, magma_int_t ldb,
                                      magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zhegst_gpu(magma_int_t itype, magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                                          magma_int_t *info);

/* The sizes that a query gives, and the part of lwork that a _2stage form adds, which is 1. */
MAGMA_EXTERN void magma_zheevdx_getworksize(magma_int_t n, magma_int_t threads, magma_int_t wantz,
                                            magma_int_t *lwork,
#if MAGMA_Z_IS_COMPLEX
                                            magma_int_t *lrwork,
#endif
                                            magma_int_t *liwork);
MAGMA_EXTERN magma_int_t magma_get_zbulge_lq2(magma_int_t n, magma_int_t threads,
                                              magma_int_t wantz);
