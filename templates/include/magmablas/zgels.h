/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Solves op(A) X = B for an m x n matrix A of full rank. If op(A) is tall, X minimizes the
 * residual, and the rows of B below X then have that residual's norm. If it is wide, X is the
 * solution of least norm. A is replaced by its QR factorization, or for m < n by its LQ
 * factorization, as in LAPACK.
 *
 * *dinfo, in device memory, is 0, or i if the triangular factor's element (i, i) is the first zero;
 * then X is not finite. Nearly dependent columns are not detected: use magmablas_zgelsd for those.
 */
MAGMA_EXTERN magma_int_t magmablas_zgels(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                         magma_int_t nrhs, magmaDoubleComplex_ptr dA,
                                         magma_int_t ldda, magmaDoubleComplex_ptr dB,
                                         magma_int_t lddb, magma_int_t *dinfo, magma_queue_t queue);

/* The X of least norm among those that minimize the norm of A X - B, for an m x n matrix A of any
 * rank, which is used up. Singular values up to rcond times the largest count as zero.
 *
 * *dinfo, in device memory, is 0, or 1 if A holds NaN or Inf; then s and X are NaN. */
MAGMA_EXTERN magma_int_t magmablas_zgelsd(magma_int_t m, magma_int_t n, magma_int_t nrhs,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                          magma_zreal_t *ds, magma_zreal_t rcond,
                                          magma_int_t *drank, magma_int_t *dinfo,
                                          magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zgels_batched_strided(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dA,
    magma_int_t ldda, int64_t strideA, magmaDoubleComplex_ptr dB, magma_int_t lddb, int64_t strideB,
    magma_int_t *dinfo, magma_int_t count, magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zgelsd_batched_strided(
    magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dA, magma_int_t ldda,
    int64_t strideA, magmaDoubleComplex_ptr dB, magma_int_t lddb, int64_t strideB,
    magma_zreal_t *ds, int64_t strides, magma_zreal_t rcond, magma_int_t *drank, magma_int_t *dinfo,
    magma_int_t count, magma_queue_t queue);
