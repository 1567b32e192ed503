/* LU and its leaves. Arguments are not checked. Pivots count from 1, and they and `info` are in the
 * queue's memory. A stack has an info for each member.
 * @precisions normal z -> s d c */
#pragma once

#include "common/zdivisor.h"
#include "triangular/zfactors.h"

/* Of op(A). */
static inline mb_zfactors mb_zlu_factors(magma_trans_t trans, mb_zmatrix A, mb_integers pivots)
{
    const mb_zfactors_triangle L = {trans, MagmaUnit}, U = {trans, MagmaNonUnit};
    const mb_zfactors F = {A, trans == MagmaNoTrans ? L : U, trans == MagmaNoTrans ? U : L, true,
                           pivots};
    return F;
}

MAGMA_EXTERN void mb_zgetrf(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info);
MAGMA_EXTERN void mb_zgetrs(mb_call *call, magma_trans_t trans, mb_zmatrix A, mb_integers pivots,
                            mb_zmatrix B);
MAGMA_EXTERN void mb_zgetri(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info);

/* Their arguments, for mb_in_chunks. */
typedef struct {
    mb_zmatrix A;
    mb_integers pivots;
    magma_int_t *info;
} mb_zgetrf_args;

/* On the GPU, all of getrf for a stack with at most this many rows and columns. */
#define MB_GETRF_SMALL(element) ((int64_t)(sizeof(element) == 16 ? 24 : 32))
MAGMA_EXTERN bool mb_zgetrf_small_cuda(mb_call *call, mb_zmatrix A, mb_integers pivots,
                                       magma_int_t *info);

/* The same for some larger sizes, in shared memory. */
MAGMA_EXTERN bool mb_zgetrf_shared_cuda(mb_call *call, mb_zmatrix A, mb_integers pivots,
                                        magma_int_t *info);

/* The state of a factorization. Its columns are gathered into blocks, and those cut into panels. */
typedef struct {
    mb_zmatrix A;
    mb_integers pivots;
    magma_int_t *info;
    int64_t block, end;   /* the block's first column, and the one after its last */
    int64_t first, count; /* the columns of the panel */
    int64_t left, right;  /* and those that its swaps and its rows of U reach */

    /* Set by the back end. A block has the longer side of what is left of A over `share` columns,
     * rounded up to a multiple of `narrowest`, but at most `widest`. */
    int64_t narrowest, widest, share;
    int64_t block_rows; /* of a panel, that one thread block takes */
    /* The columns of the first panel, if its leaf scales them as blas/zheadroom.h would, and lets
     * the next kernel work beside it. Otherwise 0. */
    int64_t scaled;
    mb_sync_buffer sync;
    void *work;
    /* While at most so many elements are left to update, a block is one panel. Most of its update
     * then lags, and C loses L U beside the next panel. */
    int64_t lagging_elements;
    struct {
        mb_zmatrix L, U, C;
    } lagging;
} mb_zlu;

typedef void mb_zlu_step_t(mb_call *call, mb_zlu *lu);

/* Sets the back end's part, in scratch memory. */
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_plan_cuda;
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_plan_host;

/* Lowers `count` to what a panel of its height can have. */
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_fit_cuda;
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_fit_host;

/* Factors the panel from the diagonal down. A zero pivot goes into *info, if that is still 0. The
 * first panel sets it in any case. */
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_cuda;
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_host;

/* Makes the panel's swaps in all other columns, and finishes its rows of U. To the right of the
 * panel they lack the updates of the block. */
MAGMA_EXTERN mb_zlu_step_t mb_zgetrf_rows_cuda;
MAGMA_EXTERN mb_zlu_step_t mb_zgetrf_rows_host;

/* For MB_TRY_CUDA: C -= L U before a panel, but at once only in that panel's columns. */
MAGMA_EXTERN bool mb_zgetrf_put_off_cuda(mb_call *call, mb_zlu *lu, mb_zmatrix L, mb_zmatrix U,
                                         mb_zmatrix C);

/* Makes the swaps of the columns from `left` up to `right` in other columns B of a single matrix.
 * Only the GPU needs that, for up to so many swaps. */
#define MB_LU_WIDEST 1024
MAGMA_EXTERN bool mb_zlaswp_cuda(mb_call *call, const mb_zlu *lu, mb_zmatrix B);

/* For leaves: the panel from the diagonal down. */
MAGMA_INLINE mb_zmatrix mb_zlu_panel(const mb_zlu *lu)
{
    mb_zmatrix panel = lu->A;
    panel.data += lu->first * (panel.ld + 1);
    panel.m -= lu->first;
    panel.n = lu->count;
    return panel;
}

/* a / pivot, marked as zfactors.h says. Up to a pivot of 1, an underflow loses no more than the
 * rounding of a. */
MAGMA_INLINE magmaDoubleComplex mb_zlu_multiplier(magmaDoubleComplex a, magmaDoubleComplex pivot,
                                                  mb_zdivisor divisor)
{
    const magmaDoubleComplex q = mb_zdivisor_apply(a, divisor),
                             rest = MAGMA_Z_SUB(a, MAGMA_Z_MUL(q, pivot));
    return mb_zfactors_mark_if((MAGMA_Z_ABS1(q) < DBL_MIN) & (MAGMA_Z_ABS1(pivot) > 1) &
                                   (MAGMA_Z_ABS1(rest) > DBL_EPSILON * MAGMA_Z_ABS1(a)),
                               q);
}

/* Sets all sources to -1 if L has lost digits that matter, as in zfactors_scaled.h. */
typedef void mb_zgetri_check_t(mb_call *call, mb_zmatrix A, int *sources);
MAGMA_EXTERN mb_zgetri_check_t mb_zgetri_check_cuda;
MAGMA_EXTERN mb_zgetri_check_t mb_zgetri_check_host;

/* Column j of B becomes column sources[j] of A, or NaN if that is negative. */
typedef void mb_zgetri_gather_t(mb_call *call, const int *sources, mb_zmatrix A, mb_zmatrix B);
MAGMA_EXTERN mb_zgetri_gather_t mb_zgetri_gather_cuda;
MAGMA_EXTERN mb_zgetri_gather_t mb_zgetri_gather_host;
