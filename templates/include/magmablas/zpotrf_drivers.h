/* MAGMA's drivers for positive definite and triangular matrices. They take no queue, wait, and
 * return *info. An array whose name starts with d is on the device, and every other on the host.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* As magmablas_zpotrf. */
MAGMA_EXTERN magma_int_t magma_zpotrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                                      magma_int_t lda, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zpotrf_gpu(magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_int_t *info);
MAGMA_SPELLING(magma_zpotrf_native, magma_zpotrf_gpu);

/* As magmablas_zpotrs. */
MAGMA_EXTERN magma_int_t magma_zpotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                          magma_int_t *info);

/* Solves A X = B by potrf and potrs. If *info > 0, B is unchanged. */
MAGMA_EXTERN magma_int_t magma_zposv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                     magmaDoubleComplex *A, magma_int_t lda, magmaDoubleComplex *B,
                                     magma_int_t ldb, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                         magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                         magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                         magma_int_t *info);

/* As magmablas_zpotri and magmablas_ztrtri, but if *info > 0, A is unchanged. */
MAGMA_EXTERN magma_int_t magma_zpotri(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                                      magma_int_t lda, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zpotri_gpu(magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_ztrtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n,
                                      magmaDoubleComplex *A, magma_int_t lda, magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_ztrtri_gpu(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_int_t *info);

/* A block size, for programs that size or pad their arrays by it. */
MAGMA_EXTERN magma_int_t magma_get_zpotrf_nb(magma_int_t n);
