/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* The polar decomposition A = U H of an m x n matrix of any rank. U replaces A, and has orthonormal
 * columns, or orthonormal rows if m < n. It is such a matrix nearest to A. H is Hermitian and
 * positive semidefinite, and both of its triangles are written.
 *
 * *dinfo, in device memory, is 0, or 1 if A holds NaN or Inf; then U and H are NaN. */
MAGMA_EXTERN magma_int_t magmablas_zpolar(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magmaDoubleComplex_ptr dH,
                                          magma_int_t lddh, magma_int_t *dinfo,
                                          magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zpolar_batched_strided(
    magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda, int64_t strideA,
    magmaDoubleComplex_ptr dH, magma_int_t lddh, int64_t strideH, magma_int_t *dinfo,
    magma_int_t count, magma_queue_t queue);
