/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A P = Q R for the m x n matrix A, stored as by geqrf. Each step takes the column of which the
 * most is left in norm, so the sizes on R's diagonal do not grow, apart from rounding.
 * @param djpvt [out] n integers: column j of A P was column djpvt[j] of A, counted from 1 */
MAGMA_EXTERN magma_int_t magmablas_zgeqp3(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magma_int_t *djpvt,
                                          magmaDoubleComplex_ptr dtau, magma_queue_t queue);

/* geqp3 for each of `count` matrices. A stride is the distance in elements from one matrix or
 * vector to the next; they must not overlap.
 * @param djpvt [out] each member's n columns in their new order, counted from 1
 * @param stridejpvt the distance from one member's djpvt to the next */
MAGMA_EXTERN magma_int_t magmablas_zgeqp3_batched_strided(
    magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda, int64_t strideA,
    magma_int_t *djpvt, int64_t stridejpvt, magmaDoubleComplex_ptr dtau, int64_t stridetau,
    magma_int_t count, magma_queue_t queue);

/* geqp3 with every array in host memory, as in LAPACK. It waits, and returns *info.
 * @param jpvt [in, out] n integers. Columns whose entry is not 0 go to the front, in their order,
 * and only the others are pivoted. Then column j of A P was column jpvt[j] of A, counted from 1.
 * @param work [out] gets the size for `lwork` in its first element
 * @param lwork at least 1, or -1 for a call that only gives that size
 * @param rwork [unused] may be NULL; s and d lack this argument
 * @param info [out] the return value: 0 or a negative error */
MAGMA_EXTERN magma_int_t magma_zgeqp3(magma_int_t m, magma_int_t n, magmaDoubleComplex *A,
                                      magma_int_t lda, magma_int_t *jpvt, magmaDoubleComplex *tau,
                                      magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                      magma_zreal_t *rwork,
#endif
                                      magma_int_t *info);

/* The same with A on the device. It runs on the current device's default stream, and waits.
 * @param jpvt [in, out] as for magma_zgeqp3, in host memory
 * @param tau [out] min(m, n) scalars, in the memory of either the host or the device
 * @param dwork [unused] may be NULL
 * @param lwork at least 0, or -1 for a call that only checks its arguments
 * @param rwork [unused] may be NULL; s and d lack this argument
 * @param info [out] the return value: 0 or a negative error */
MAGMA_EXTERN magma_int_t magma_zgeqp3_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magma_int_t *jpvt,
                                          magmaDoubleComplex *tau, magmaDoubleComplex_ptr dwork,
                                          magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                          magma_zreal_t *rwork,
#endif
                                          magma_int_t *info);

/* The same on a queue, for which it waits. If either size is negative, it only sets both to the
 * bytes of one element.
 * @param jpvt [in, out] as for magma_zgeqp3_gpu
 * @param tau [out] as for magma_zgeqp3_gpu
 * @param host_work [unused] may be NULL
 * @param lwork_host [in, out] its bytes
 * @param device_work [unused] may be NULL
 * @param lwork_device [in, out] its bytes
 * @param info [out] the return value: 0 or a negative error */
MAGMA_EXTERN magma_int_t magma_zgeqp3_expert_gpu_work(magma_int_t m, magma_int_t n,
                                                      magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                                      magma_int_t *jpvt, magmaDoubleComplex *tau,
                                                      void *host_work, magma_int_t *lwork_host,
                                                      void *device_work, magma_int_t *lwork_device,
                                                      magma_int_t *info, magma_queue_t queue);

/* A block size, for programs that size `dwork` by it. */
MAGMA_EXTERN magma_int_t magma_get_zgeqp3_nb(magma_int_t m, magma_int_t n);
