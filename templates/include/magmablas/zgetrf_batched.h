/* getrf and getrs for each of `count` matrices, with an entry of dinfo for each. A stride is the
 * distance in elements from one matrix or vector to the next; results must not overlap. Arrays of
 * pointers are in the queue's memory. The forms that take them start after the work in blocking
 * streams and wait for their result, unless the queue is being captured.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

MAGMA_EXTERN magma_int_t magmablas_zgetrf_batched_strided(magma_int_t m, magma_int_t n,
                                                          magmaDoubleComplex_ptr dA,
                                                          magma_int_t ldda, int64_t strideA,
                                                          magma_int_t *dipiv, int64_t stridepiv,
                                                          magma_int_t *dinfo, magma_int_t count,
                                                          magma_queue_t queue);
MAGMA_EXTERN magma_int_t magma_zgetrf_batched(magma_int_t m, magma_int_t n, magmaDoubleComplex **dA,
                                              magma_int_t ldda, magma_int_t **dipiv,
                                              magma_int_t *dinfo, magma_int_t count,
                                              magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zgetrs_batched_strided(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_const_ptr dA,
    magma_int_t ldda, int64_t strideA, const magma_int_t *dipiv, int64_t stridepiv,
    magmaDoubleComplex_ptr dB, magma_int_t lddb, int64_t strideB, magma_int_t count,
    magma_queue_t queue);
MAGMA_EXTERN magma_int_t magma_zgetrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                              magmaDoubleComplex **dA, magma_int_t ldda,
                                              magma_int_t **dipiv, magmaDoubleComplex **dB,
                                              magma_int_t lddb, magma_int_t count,
                                              magma_queue_t queue);

/* The inverses, from factors that it leaves unchanged. dinfo is as for magmablas_zgetri. */
MAGMA_EXTERN magma_int_t magmablas_zgetri_outofplace_batched_strided(
    magma_int_t n, magmaDoubleComplex_const_ptr dA, magma_int_t ldda, int64_t strideA,
    const magma_int_t *dipiv, int64_t stridepiv, magmaDoubleComplex_ptr dinvA, magma_int_t lddia,
    int64_t strideinvA, magma_int_t *dinfo, magma_int_t count, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magma_zgetri_outofplace_batched(magma_int_t n, magmaDoubleComplex **dA,
                                                         magma_int_t ldda, magma_int_t **dipiv,
                                                         magmaDoubleComplex **dinvA,
                                                         magma_int_t lddia, magma_int_t *dinfo,
                                                         magma_int_t count, magma_queue_t queue);

/* getrf, then getrs. Where dinfo is not 0, B is unchanged. */
MAGMA_EXTERN magma_int_t magma_zgesv_batched(magma_int_t n, magma_int_t nrhs,
                                             magmaDoubleComplex **dA, magma_int_t ldda,
                                             magma_int_t **dipiv, magmaDoubleComplex **dB,
                                             magma_int_t lddb, magma_int_t *dinfo,
                                             magma_int_t count, magma_queue_t queue);
