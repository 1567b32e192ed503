/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A = Q R for the m x n matrix A, stored as in LAPACK: R replaces the upper triangle, and
 * Q = H(1) ... H(k) for k = min(m, n), where H(i) = I - tau[i] v v^H and column i holds the part of
 * v below its 1. */
MAGMA_EXTERN magma_int_t magmablas_zgeqrf(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magmaDoubleComplex_ptr dtau,
                                          magma_queue_t queue);

/* The same, with the status also in *info. dwork is not used. */
MAGMA_EXTERN magma_int_t magma_zgeqr2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magmaDoubleComplex_ptr dtau,
                                          magma_zreal_t *dwork, magma_queue_t queue,
                                          magma_int_t *info);

/* The same with tau in host memory. It runs on the current device's default stream, and waits. */
MAGMA_EXTERN magma_int_t magma_zgeqrf2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                           magma_int_t ldda, magmaDoubleComplex *tau,
                                           magma_int_t *info);

/* geqrf for each of `count` matrices. A stride is the distance in elements from one matrix or
 * vector to the next; they must not overlap. */
MAGMA_EXTERN magma_int_t magmablas_zgeqrf_batched_strided(
    magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda, int64_t strideA,
    magmaDoubleComplex_ptr dtau, int64_t stridetau, magma_int_t count, magma_queue_t queue);

/* The same with arrays of pointers in the queue's memory. It sets the `count` entries of dinfo to
 * 0. It starts after the work in blocking streams and waits for its result, unless the queue is
 * being captured. */
MAGMA_EXTERN magma_int_t magma_zgeqrf_batched(magma_int_t m, magma_int_t n, magmaDoubleComplex **dA,
                                              magma_int_t ldda, magmaDoubleComplex **dtau,
                                              magma_int_t *dinfo, magma_int_t count,
                                              magma_queue_t queue);
