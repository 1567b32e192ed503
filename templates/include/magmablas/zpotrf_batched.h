/* potrf and potrs for each of `count` matrices, with an entry of dinfo for each. A stride is the
 * distance in elements from one matrix to the next; results must not overlap. Arrays of pointers
 * are in the queue's memory. The forms that take them start after the work in blocking streams and
 * wait for their result, unless the queue is being captured.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

MAGMA_EXTERN magma_int_t magmablas_zpotrf_batched_strided(magma_uplo_t uplo, magma_int_t n,
                                                          magmaDoubleComplex_ptr dA,
                                                          magma_int_t ldda, int64_t strideA,
                                                          magma_int_t *dinfo, magma_int_t count,
                                                          magma_queue_t queue);
MAGMA_EXTERN magma_int_t magma_zpotrf_batched(magma_uplo_t uplo, magma_int_t n,
                                              magmaDoubleComplex **dA, magma_int_t ldda,
                                              magma_int_t *dinfo, magma_int_t count,
                                              magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zpotrs_batched_strided(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_const_ptr dA,
    magma_int_t ldda, int64_t strideA, magmaDoubleComplex_ptr dB, magma_int_t lddb, int64_t strideB,
    magma_int_t count, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magma_zpotrs_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                              magmaDoubleComplex **dA, magma_int_t ldda,
                                              magmaDoubleComplex **dB, magma_int_t lddb,
                                              magma_int_t count, magma_queue_t queue);

/* potrf, then potrs. Where dinfo is not 0, B is unchanged. */
MAGMA_EXTERN magma_int_t magma_zposv_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                             magmaDoubleComplex **dA, magma_int_t ldda,
                                             magmaDoubleComplex **dB, magma_int_t lddb,
                                             magma_int_t *dinfo, magma_int_t count,
                                             magma_queue_t queue);
