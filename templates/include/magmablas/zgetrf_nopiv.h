/* LU without pivoting, for matrices that need none, such as diagonally dominant ones. On others the
 * factors may be inaccurate, or overflow. The drivers take no queue, wait, and return *info.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A = L U, with a unit diagonal in L that is not stored. *info = i > 0 says that U(i, i) is the
 * first pivot that is exactly zero. What lies below it, or below and to its right, may be NaN. */
MAGMA_EXTERN magma_int_t magma_zgetrf_nopiv_gpu(magma_int_t m, magma_int_t n,
                                                magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                                magma_int_t *info);

/* The same for each of `count` matrices. The array of pointers is in the queue's memory. It starts
 * after the work in blocking streams and waits for its result, unless the queue is being
 * captured. */
MAGMA_EXTERN magma_int_t magma_zgetrf_nopiv_batched(magma_int_t m, magma_int_t n,
                                                    magmaDoubleComplex **dA, magma_int_t ldda,
                                                    magma_int_t *dinfo, magma_int_t count,
                                                    magma_queue_t queue);

/* Solves op(A) X = B with the factors of magma_zgetrf_nopiv_gpu. A zero pivot gives NaN. */
MAGMA_EXTERN magma_int_t magma_zgetrs_nopiv_gpu(magma_trans_t trans, magma_int_t n,
                                                magma_int_t nrhs, magmaDoubleComplex_ptr dA,
                                                magma_int_t ldda, magmaDoubleComplex_ptr dB,
                                                magma_int_t lddb, magma_int_t *info);

/* Factors A without pivoting, and solves A X = B. If *info > 0, B is unchanged. */
MAGMA_EXTERN magma_int_t magma_zgesv_nopiv_gpu(magma_int_t n, magma_int_t nrhs,
                                               magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                               magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                               magma_int_t *info);
