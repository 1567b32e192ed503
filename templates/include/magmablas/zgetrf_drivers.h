/* MAGMA's drivers for general matrices. They take no queue, wait, and return *info. An array whose
 * name starts with d is on the device, and every other on the host.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* As magmablas_zgetrf. */
MAGMA_EXTERN magma_int_t magma_zgetrf(magma_int_t m, magma_int_t n, magmaDoubleComplex *A,
                                      magma_int_t lda, magma_int_t *ipiv, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zgetrf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magma_int_t *ipiv, magma_int_t *info);
MAGMA_SPELLING(magma_zgetrf_native, magma_zgetrf_gpu);

/* As magmablas_zgetrs. Here and in getri, a pivot outside 1..n makes ipiv a bad argument. */
MAGMA_EXTERN magma_int_t magma_zgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_int_t *ipiv, magmaDoubleComplex_ptr dB,
                                          magma_int_t lddb, magma_int_t *info);

/* Solves A X = B by getrf and getrs. If *info > 0, B is unchanged. */
MAGMA_EXTERN magma_int_t magma_zgesv(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex *A,
                                     magma_int_t lda, magma_int_t *ipiv, magmaDoubleComplex *B,
                                     magma_int_t ldb, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zgesv_gpu(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dA,
                                         magma_int_t ldda, magma_int_t *ipiv,
                                         magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                         magma_int_t *info);

/* As magmablas_zgetri, but if *info > 0, A is unchanged. dwork is not used, and any lwork from 1 up
 * will do. Programs give n * magma_get_zgetri_nb(n). */
MAGMA_EXTERN magma_int_t magma_zgetri_gpu(magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magma_int_t *ipiv,
                                          magmaDoubleComplex_ptr dwork, magma_int_t lwork,
                                          magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_get_zgetri_nb(magma_int_t n);

/* A block size, for programs that size or pad their arrays by it. */
MAGMA_EXTERN magma_int_t magma_get_zgetrf_nb(magma_int_t m, magma_int_t n);
