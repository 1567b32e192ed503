/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A = L D L^H or U D U^H for a Hermitian A, by Bunch and Kaufman's pivoting, in LAPACK's storage. D
 * has blocks of order 1 and 2. A matrix with huge or tiny elements is scaled meanwhile.
 * @param dA [in,out] a triangle of the n x n matrix, which D and the factor replace
 * @param dipiv [out] n pivots, from 1; both of a block of order 2 are negative
 * @param dinfo [out] 0, or the first i to be eliminated whose D(i, i) is NaN, or is a zero block */
MAGMA_EXTERN magma_int_t magmablas_zhetrf(magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_int_t *dipiv, magma_int_t *dinfo,
                                          magma_queue_t queue);

/* The same for each member of a stack.
 * @param dA [in,out] a triangle of each n x n matrix, which D and the factor replace
 * @param dipiv [out] n pivots for each member */
MAGMA_EXTERN magma_int_t magmablas_zhetrf_batched_strided(magma_uplo_t uplo, magma_int_t n,
                                                          magmaDoubleComplex_ptr dA,
                                                          magma_int_t ldda, int64_t strideA,
                                                          magma_int_t *dipiv, int64_t strideipiv,
                                                          magma_int_t *dinfo, magma_int_t count,
                                                          magma_queue_t queue);

/* Solves A X = B with hetrf's result. X holds NaN if D is singular, or a pivot is out of range.
 * @param dA [in] D and the factor
 * @param dipiv [in] the n pivots
 * @param dB [in,out] the n x nrhs matrix, which X replaces */
MAGMA_EXTERN magma_int_t magmablas_zhetrs(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                          magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                          const magma_int_t *dipiv, magmaDoubleComplex_ptr dB,
                                          magma_int_t lddb, magma_queue_t queue);

/* The same for each member of a stack.
 * @param dA [in] each member's D and factor
 * @param dipiv [in] n pivots for each member
 * @param dB [in,out] the n x nrhs matrices, which X replaces */
MAGMA_EXTERN magma_int_t magmablas_zhetrs_batched_strided(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_const_ptr dA,
    magma_int_t ldda, int64_t strideA, const magma_int_t *dipiv, int64_t strideipiv,
    magmaDoubleComplex_ptr dB, magma_int_t lddb, int64_t strideB, magma_int_t count,
    magma_queue_t queue);

/* Counts the positive, negative and zero eigenvalues of A from hetrf's result. Only an exact zero
 * in D counts as zero, and NaN is not counted.
 * @param dA [in] D and the factor
 * @param dipiv [in] the n pivots, on the device
 * @param dneig [out] the three numbers, on the device */
MAGMA_EXTERN magma_int_t magmablas_zheinertia(magma_uplo_t uplo, magma_int_t n,
                                              magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                              magma_int_t *dipiv, int *dneig, magma_queue_t queue);

/* The same for each member of a stack.
 * @param dA [in] each member's D and factor
 * @param dipiv [in] n pivots for each member
 * @param dneig [out] three numbers for each member, one member after the other */
MAGMA_EXTERN magma_int_t magmablas_zheinertia_batched_strided(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
    int64_t strideA, const magma_int_t *dipiv, int64_t strideipiv, int *dneig, magma_int_t count,
    magma_queue_t queue);
