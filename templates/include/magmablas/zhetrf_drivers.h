/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* magmablas_zhetrf with every array on the host.
 * @param A [in,out] a triangle of the n x n matrix, which D and the factor replace
 * @param ipiv [out] n pivots */
MAGMA_EXTERN magma_int_t magma_zhetrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                                      magma_int_t lda, magma_int_t *ipiv, magma_int_t *info);

/* The same with the matrix on the device.
 * @param dA [in,out] a triangle of the n x n matrix, which D and the factor replace
 * @param ipiv [out] n pivots, on the host */
MAGMA_EXTERN magma_int_t magma_zhetrf_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *dA,
                                          magma_int_t ldda, magma_int_t *ipiv, magma_int_t *info);

/* magmablas_zhetrs with the pivots on the host. It waits, and refuses a pivot that is out of range.
 * @param dA [in] D and the factor
 * @param ipiv [in] the n pivots, on the host
 * @param dB [in,out] the n x nrhs matrix, which X replaces */
MAGMA_EXTERN magma_int_t magma_zhetrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                          magmaDoubleComplex *dA, magma_int_t ldda,
                                          magma_int_t *ipiv, magmaDoubleComplex *dB,
                                          magma_int_t lddb, magma_int_t *info, magma_queue_t queue);
