/* Divide and conquer, for the eigenvalues of a symmetric tridiagonal matrix or the singular values
 * of an upper bidiagonal one, and its leaves.
 *
 * The matrix is torn into single elements, which are merged along the tree of dtree.h. Every size
 * that depends on the data stays in the queue's memory, so the host never waits.
 *
 * Where e is negligible, a tridiagonal matrix splits into blocks. No merge mixes their
 * eigenvectors, so each block is scaled by itself, and only the last level puts the eigenvalues in
 * their true order.
 * @precisions only z -> s d */
#pragma once

#include "spectral/dsecular.h"
#include "spectral/dtree.h"
#include "stack.h"

/* Which eigenvalues are wanted: `count` from number `first` on, or if `by_value` those in (low,
 * high]. Then `count` is n, and the others follow them. */
typedef struct {
    int64_t first, count;
    bool by_value;
    magma_zreal_t low, high;
} mb_dconquer_range;

/* With MB_SECULAR_SQUARES, the matrix is bidiagonal, and equals U diag(w) Z^T. Then w descends, and
 * it, Z and U get the first that they have room for. There are no exponents and no range. A matrix
 * that is not finite gives NaN in all three. */
typedef struct {
    mb_dsecular_kind kind;
    mb_dvector d, e;
    /* If given, n for each member: a row is in units of 2 to its exponent. Where they change, e is
     * zero. A member whose first is MB_NOT_FINITE counts as not finite. */
    const int *exponents;
    mb_dconquer_range range;
    mb_dvector w;              /* may be d */
    mb_dmatrix Z;              /* with range.count columns, or none for values alone */
    mb_dmatrix U;              /* like Z if the matrix is bidiagonal, and else without columns */
    magma_int_t *info, *found; /* `found` may be NULL */
} mb_dconquer_args;

MAGMA_EXTERN void mb_dconquer(mb_call *call, const mb_dconquer_args *args);

/* The leaves keep their state in `work`, which has this many reals for each matrix. */
#define MB_CONQUER_WORK(kind, n)                                                                   \
    ((16 + ((kind) == MB_SECULAR_SQUARES) + 16 / (int)sizeof(magma_zreal_t)) * (int64_t)(n) + 2)

/* Q and W are stored as dtree.h says. Either has no columns if values alone are wanted. */
enum { MB_RIGHT_VECTORS, MB_LEFT_VECTORS };
typedef struct {
    mb_dmatrix of[2]; /* the vectors that become Z, and U */
} mb_dconquer_sides;

/* Scales and tears the matrix, and solves each base of this many rows into Q. */
typedef void mb_dconquer_start_t(mb_call *call, const mb_dconquer_args *args, magma_zreal_t *work,
                                 int base, mb_dconquer_sides Q);
MAGMA_EXTERN mb_dconquer_start_t mb_dconquer_start_cuda;
MAGMA_EXTERN mb_dconquer_start_t mb_dconquer_start_host;

/* Finds the eigenvalues of each pair of pieces of `piece` rows. */
typedef void mb_dconquer_values_t(mb_call *call, const mb_dconquer_args *args, magma_zreal_t *work,
                                  int piece);
MAGMA_EXTERN mb_dconquer_values_t mb_dconquer_values_cuda;
MAGMA_EXTERN mb_dconquer_values_t mb_dconquer_values_host;

/* For MB_TRY_CUDA, after that: sets the flag for mb_dtree_multiply. */
MAGMA_EXTERN bool mb_dconquer_choose_cuda(mb_call *call, const mb_dconquer_args *args,
                                          magma_zreal_t *work, int piece, int *is_sparse);

/* And then its vectors on one side, in terms of those of the two pieces. W gets those from column
 * `left` on. */
typedef void mb_dconquer_vectors_t(mb_call *call, const mb_dconquer_args *args, magma_zreal_t *work,
                                   int piece, int side, mb_dmatrix W, int left);
MAGMA_EXTERN mb_dconquer_vectors_t mb_dconquer_vectors_cuda;
MAGMA_EXTERN mb_dconquer_vectors_t mb_dconquer_vectors_host;

/* Stores w, info and found, and tells later steps where the range starts. If one base is all, its Q
 * is given, and the range's columns go to Z. */
typedef void mb_dconquer_report_t(mb_call *call, const mb_dconquer_args *args, magma_zreal_t *work,
                                  mb_dconquer_sides Q);
MAGMA_EXTERN mb_dconquer_report_t mb_dconquer_report_cuda;
MAGMA_EXTERN mb_dconquer_report_t mb_dconquer_report_host;

/* On the host, LAPACK is faster for a small matrix, but can fail to converge. Returns whether it
 * has done all that mb_dconquer is to do; otherwise nothing has changed. A plan must allow for
 * that.
 */
MAGMA_EXTERN bool mb_dconquer_by_lapack(mb_call *call, const mb_dconquer_args *args,
                                        magma_zreal_t *work);
