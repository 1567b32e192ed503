/* The tridiagonal eigensolver, by divide and conquer, and its leaves.
 *
 * The matrix is torn into single elements, which are merged along the tree of dtree.h. Every size
 * that depends on the data stays in the queue's memory, so the host never waits.
 *
 * Where e is negligible, the matrix splits into blocks. No merge mixes their eigenvectors, so each
 * block is scaled by itself, and only the last level puts the eigenvalues in their true order.
 * @precisions only z -> s d */
#pragma once

#include "spectral/dtree.h"
#include "stack.h"

/* Which eigenvalues are wanted: `count` from number `first` on, or if `by_value` those in (low,
 * high]. Then `count` is n, and the others follow them. */
typedef struct {
    int64_t first, count;
    bool by_value;
    magma_zreal_t low, high;
} mb_dstedc_range;

typedef struct {
    mb_dvector d, e;
    /* If given, n for each member: a row is in units of 2 to its exponent. Where they change, e is
     * zero. A member whose first is MB_NOT_FINITE counts as not finite. */
    const int *exponents;
    mb_dstedc_range range;
    mb_dvector w;              /* may be d */
    mb_dmatrix Z;              /* with range.count columns, or none for values alone */
    magma_int_t *info, *found; /* `found` may be NULL */
} mb_dstedc_args;

MAGMA_EXTERN void mb_dstedc(mb_call *call, const mb_dstedc_args *args);

/* The leaves keep their state in `work`, which has this many doubles for each matrix. */
#define MB_STEDC_WORK(n) (18 * (int64_t)(n) + 2)

/* Q and W are stored as dtree.h says. Either has no columns if values alone are wanted. */

/* Scales and tears the matrix, and solves each base of this many rows into Q. */
typedef void mb_dstedc_start_t(mb_call *call, const mb_dstedc_args *args, double *work, int base,
                               mb_dmatrix Q);
MAGMA_EXTERN mb_dstedc_start_t mb_dstedc_start_cuda;
MAGMA_EXTERN mb_dstedc_start_t mb_dstedc_start_host;

/* Finds the eigenvalues of each pair of pieces of `piece` rows. */
typedef void mb_dstedc_values_t(mb_call *call, const mb_dstedc_args *args, double *work, int piece);
MAGMA_EXTERN mb_dstedc_values_t mb_dstedc_values_cuda;
MAGMA_EXTERN mb_dstedc_values_t mb_dstedc_values_host;

/* And then its eigenvectors W, in terms of those of the two pieces. */
typedef void mb_dstedc_vectors_t(mb_call *call, const mb_dstedc_args *args, double *work, int piece,
                                 mb_dmatrix W);
MAGMA_EXTERN mb_dstedc_vectors_t mb_dstedc_vectors_cuda;
MAGMA_EXTERN mb_dstedc_vectors_t mb_dstedc_vectors_host;

/* Stores w, info and found, and tells later steps where the range starts. If one base is all, its Q
 * is given, and the range's columns go to Z. */
typedef void mb_dstedc_report_t(mb_call *call, const mb_dstedc_args *args, double *work,
                                mb_dmatrix Q);
MAGMA_EXTERN mb_dstedc_report_t mb_dstedc_report_cuda;
MAGMA_EXTERN mb_dstedc_report_t mb_dstedc_report_host;

/* On the host, LAPACK is faster for a small matrix, but can fail to converge. Returns whether it
 * has done all that mb_dstedc is to do; otherwise nothing has changed. A plan must allow for that.
 */
MAGMA_EXTERN bool mb_dstedc_by_lapack(mb_call *call, const mb_dstedc_args *args, double *work);
