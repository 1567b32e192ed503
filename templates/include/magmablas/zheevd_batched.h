/* heevd and hegvd for each of `count` matrices, with an entry of dinfo for each. A stride is the
 * distance in elements from one matrix or vector to the next; they must not overlap.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

MAGMA_EXTERN magma_int_t magmablas_zheevd_batched_strided(magma_vec_t jobz, magma_uplo_t uplo,
                                                          magma_int_t n, magmaDoubleComplex_ptr dA,
                                                          magma_int_t ldda, int64_t strideA,
                                                          magma_zreal_t *dw, int64_t stridew,
                                                          magma_int_t *dinfo, magma_int_t count,
                                                          magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zhegvd_batched_strided(
    magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
    magmaDoubleComplex_ptr dA, magma_int_t ldda, int64_t strideA, magmaDoubleComplex_ptr dB,
    magma_int_t lddb, int64_t strideB, magma_zreal_t *dw, int64_t stridew, magma_int_t *dinfo,
    magma_int_t count, magma_queue_t queue);
