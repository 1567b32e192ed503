/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* The singular value decomposition A = U diag(s) VT of an m x n matrix, which is used up. The
 * k = min(m, n) values descend. With MagmaSomeVec, U gets k orthonormal columns and VT k such rows.
 * With MagmaAllVec both are square, and with MagmaNoVec they are not used.
 *
 * *dinfo, in device memory, is 0, or 1 if A holds NaN or Inf; then all of s is NaN. Any other
 * matrix is solved. Each value is right to a few roundings of the largest, so small values have
 * absolute and not relative accuracy. A value beyond the largest number is infinite. */
MAGMA_EXTERN magma_int_t magmablas_zgesvd(magma_vec_t jobz, magma_int_t m, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_zreal_t *ds, magmaDoubleComplex_ptr dU,
                                          magma_int_t lddu, magmaDoubleComplex_ptr dVT,
                                          magma_int_t lddvt, magma_int_t *dinfo,
                                          magma_queue_t queue);

/* The same for the k largest values and their vectors. s has k elements, U k columns and VT k rows.
 */
MAGMA_EXTERN magma_int_t magmablas_zgesvdx(magma_int_t m, magma_int_t n, magma_int_t k,
                                           magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                           magma_zreal_t *ds, magmaDoubleComplex_ptr dU,
                                           magma_int_t lddu, magmaDoubleComplex_ptr dVT,
                                           magma_int_t lddvt, magma_int_t *dinfo,
                                           magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zgesvd_batched_strided(
    magma_vec_t jobz, magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
    int64_t strideA, magma_zreal_t *ds, int64_t strides, magmaDoubleComplex_ptr dU,
    magma_int_t lddu, int64_t strideU, magmaDoubleComplex_ptr dVT, magma_int_t lddvt,
    int64_t strideVT, magma_int_t *dinfo, magma_int_t count, magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zgesvdx_batched_strided(
    magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_ptr dA, magma_int_t ldda,
    int64_t strideA, magma_zreal_t *ds, int64_t strides, magmaDoubleComplex_ptr dU,
    magma_int_t lddu, int64_t strideU, magmaDoubleComplex_ptr dVT, magma_int_t lddvt,
    int64_t strideVT, magma_int_t *dinfo, magma_int_t count, magma_queue_t queue);
