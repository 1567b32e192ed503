/* Batches whose members differ in size. Each size, leading dimension and increment is an array in
 * the queue's memory with an element for each of the `count` members, and so are the pointers. A
 * size may be 0. The forms with nocheck in their names do not check these elements, and never wait.
 * The others wait for that check. No array needs a spare element.
 *
 * In the products and trsm, the largest sizes affect only the speed, and the check is left out
 * while the queue is being captured.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* C = alpha op(A) op(B) + beta C, for each member. `count` comes before the largest sizes, as in
 * MAGMA's library, although its header names them in another order. */
MAGMA_EXTERN magma_int_t magmablas_zgemm_vbatched(
    magma_trans_t transA, magma_trans_t transB, const magma_int_t *m, const magma_int_t *n,
    const magma_int_t *k, magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA,
    const magma_int_t *ldda, magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
    magmaDoubleComplex beta, magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count,
    magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zgemm_vbatched_nocheck(
    magma_trans_t transA, magma_trans_t transB, const magma_int_t *m, const magma_int_t *n,
    const magma_int_t *k, magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA,
    const magma_int_t *ldda, magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
    magmaDoubleComplex beta, magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count,
    magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zgemm_vbatched_max(
    magma_trans_t transA, magma_trans_t transB, const magma_int_t *m, const magma_int_t *n,
    const magma_int_t *k, magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA,
    const magma_int_t *ldda, magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
    magmaDoubleComplex beta, magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count,
    magma_int_t max_m, magma_int_t max_n, magma_int_t max_k, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zgemm_vbatched_max_nocheck(
    magma_trans_t transA, magma_trans_t transB, const magma_int_t *m, const magma_int_t *n,
    const magma_int_t *k, magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA,
    const magma_int_t *ldda, magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
    magmaDoubleComplex beta, magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count,
    magma_int_t max_m, magma_int_t max_n, magma_int_t max_k, magma_queue_t queue);

/* y = alpha op(A) x + beta y, for each member. As in BLAS, y stays if A is empty. */
MAGMA_EXTERN magma_int_t magmablas_zgemv_vbatched(magma_trans_t trans, const magma_int_t *m,
                                                  const magma_int_t *n, magmaDoubleComplex alpha,
                                                  magmaDoubleComplex **dA, const magma_int_t *ldda,
                                                  magmaDoubleComplex **dx, const magma_int_t *incx,
                                                  magmaDoubleComplex beta, magmaDoubleComplex **dy,
                                                  const magma_int_t *incy, magma_int_t count,
                                                  magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zgemv_vbatched_nocheck(
    magma_trans_t trans, const magma_int_t *m, const magma_int_t *n, magmaDoubleComplex alpha,
    magmaDoubleComplex **dA, const magma_int_t *ldda, magmaDoubleComplex **dx,
    const magma_int_t *incx, magmaDoubleComplex beta, magmaDoubleComplex **dy,
    const magma_int_t *incy, magma_int_t count, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zgemv_vbatched_max(
    magma_trans_t trans, const magma_int_t *m, const magma_int_t *n, magmaDoubleComplex alpha,
    magmaDoubleComplex **dA, const magma_int_t *ldda, magmaDoubleComplex **dx,
    const magma_int_t *incx, magmaDoubleComplex beta, magmaDoubleComplex **dy,
    const magma_int_t *incy, magma_int_t count, magma_int_t max_m, magma_int_t max_n,
    magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zgemv_vbatched_max_nocheck(
    magma_trans_t trans, const magma_int_t *m, const magma_int_t *n, magmaDoubleComplex alpha,
    magmaDoubleComplex **dA, const magma_int_t *ldda, magmaDoubleComplex **dx,
    const magma_int_t *incx, magmaDoubleComplex beta, magmaDoubleComplex **dy,
    const magma_int_t *incy, magma_int_t count, magma_int_t max_m, magma_int_t max_n,
    magma_queue_t queue);

/* Solves op(A) X = alpha B or X op(A) = alpha B with a triangular A, for each member. X replaces B.
 */
MAGMA_EXTERN magma_int_t magmablas_ztrsm_vbatched(magma_side_t side, magma_uplo_t uplo,
                                                  magma_trans_t transA, magma_diag_t diag,
                                                  const magma_int_t *m, const magma_int_t *n,
                                                  magmaDoubleComplex alpha, magmaDoubleComplex **dA,
                                                  const magma_int_t *ldda, magmaDoubleComplex **dB,
                                                  const magma_int_t *lddb, magma_int_t count,
                                                  magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_ztrsm_vbatched_max(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag,
    magma_int_t max_m, magma_int_t max_n, const magma_int_t *m, const magma_int_t *n,
    magmaDoubleComplex alpha, magmaDoubleComplex **dA, const magma_int_t *ldda,
    magmaDoubleComplex **dB, const magma_int_t *lddb, magma_int_t count, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_ztrsm_vbatched_max_nocheck(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag,
    magma_int_t max_m, magma_int_t max_n, const magma_int_t *m, const magma_int_t *n,
    magmaDoubleComplex alpha, magmaDoubleComplex **dA, const magma_int_t *ldda,
    magmaDoubleComplex **dB, const magma_int_t *lddb, magma_int_t count, magma_queue_t queue);

/* magmablas_zsyr2k for each member. */
MAGMA_EXTERN magma_int_t magmablas_zsyr2k_vbatched(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magmaDoubleComplex beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zsyr2k_vbatched_nocheck(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magmaDoubleComplex beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zsyr2k_vbatched_max(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magmaDoubleComplex beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_int_t max_n,
    magma_int_t max_k, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zsyr2k_vbatched_max_nocheck(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magmaDoubleComplex beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_int_t max_n,
    magma_int_t max_k, magma_queue_t queue);

/* getrf for each member, with an entry of dinfo for each. It starts after the work in blocking
 * streams and waits for its result. It cannot be captured: that gives MAGMA_ERR_NOT_SUPPORTED. */
MAGMA_EXTERN magma_int_t magma_zgetrf_vbatched(const magma_int_t *m, const magma_int_t *n,
                                               magmaDoubleComplex **dA, const magma_int_t *ldda,
                                               magma_int_t **dipiv, magma_int_t *dinfo,
                                               magma_int_t count, magma_queue_t queue);

/* magma_zgetrf_vbatched without a wait. max_m and max_n must be at least the largest sizes.
 * @param minmn,dpivinfo [unused, device] may be NULL
 * @param nb,recnb not used */
MAGMA_EXTERN magma_int_t magma_zgetrf_vbatched_max_nocheck(
    const magma_int_t *m, const magma_int_t *n, const magma_int_t *minmn, magma_int_t max_m,
    magma_int_t max_n, magma_int_t max_minmn, magma_int_t max_mxn, magma_int_t nb,
    magma_int_t recnb, magmaDoubleComplex **dA, const magma_int_t *ldda, magma_int_t **dipiv,
    magma_int_t **dpivinfo, magma_int_t *dinfo, magma_int_t count, magma_queue_t queue);

/* The same, with a query for a workspace that it does not need.
 * @param work [unused, device] may be NULL
 * @param lwork [in, out, host] if it is negative, it gets a small number of bytes, and nothing else
 * is done */
MAGMA_EXTERN magma_int_t magma_zgetrf_vbatched_max_nocheck_work(
    const magma_int_t *m, const magma_int_t *n, magma_int_t max_m, magma_int_t max_n,
    magma_int_t max_minmn, magma_int_t max_mxn, magmaDoubleComplex **dA, const magma_int_t *ldda,
    magma_int_t **dipiv, magma_int_t *dinfo, void *work, magma_int_t *lwork, magma_int_t count,
    magma_queue_t queue);

/* magma_zgetrf_vbatched without pivoting. A pivot whose |re| + |im| is below the member's tolerance
 * is replaced by that, with the sign of its real part, and dinfo counts those. With a tolerance of
 * 0, dinfo is the first zero pivot, whose column is not divided.
 * @param dtol [in] the tolerance of each member, or NULL
 * @param eps the tolerance of all members, if dtol is NULL */
MAGMA_EXTERN magma_int_t magma_zgetrf_nopiv_expert_vbatched(
    const magma_int_t *m, const magma_int_t *n, magmaDoubleComplex **dA, const magma_int_t *ldda,
    const magma_zreal_t *dtol, magma_zreal_t eps, magma_int_t *dinfo, magma_int_t count,
    magma_queue_t queue);

/* potrf for each member, with an entry of dinfo for each. The first form waits as
 * magma_zgetrf_vbatched does. The second does not, and its max_n must be at least the largest
 * order. */
MAGMA_EXTERN magma_int_t magma_zpotrf_vbatched(magma_uplo_t uplo, const magma_int_t *n,
                                               magmaDoubleComplex **dA, const magma_int_t *ldda,
                                               magma_int_t *dinfo, magma_int_t count,
                                               magma_queue_t queue);
MAGMA_EXTERN magma_int_t magma_zpotrf_vbatched_max_nocheck(magma_uplo_t uplo, const magma_int_t *n,
                                                           magmaDoubleComplex **dA,
                                                           const magma_int_t *ldda,
                                                           magma_int_t *dinfo, magma_int_t count,
                                                           magma_int_t max_n, magma_queue_t queue);
