/* LU and its leaves. Arguments are not checked. Pivots count from 1, and they and `info` are in the
 * queue's memory. All but getri take the chunks of stack.h, with an info for each member.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

MAGMA_EXTERN void mb_zgetrf(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info);
MAGMA_EXTERN void mb_zgetrs(mb_call *call, magma_trans_t trans, mb_zmatrix A, mb_integers pivots,
                            mb_zmatrix B);
MAGMA_EXTERN void mb_zgetri(mb_call *call, mb_zmatrix A, const magma_int_t *pivots,
                            magma_int_t *info);

/* The scratch memory that getrf takes for each member of a stack, at most. */
#define MB_GETRF_MEMBER_BYTES 1100

/* On the GPU, all of getrf for a stack with at most this many rows and columns. */
#define MB_GETRF_SMALL ((int64_t)(sizeof(magmaDoubleComplex) == 16 ? 24 : 32))
MAGMA_EXTERN void mb_zgetrf_small_cuda(mb_call *call, mb_zmatrix A, mb_integers pivots,
                                       magma_int_t *info);

/* Likewise all of getrs, up to this order and for some larger ones. With an `info`, B is only
 * written, and becomes the inverse. */
#define MB_GETRS_SMALL 32
MAGMA_EXTERN bool mb_zgetrs_is_small(mb_call *call, mb_zmatrix B);
MAGMA_EXTERN void mb_zgetrs_small_cuda(mb_call *call, magma_trans_t trans, mb_zmatrix A,
                                       mb_integers pivots, mb_zmatrix B, magma_int_t *info);

/* The state of a factorization. Its columns are gathered into blocks, and those cut into panels. */
typedef struct {
    mb_zmatrix A;
    mb_integers pivots;
    magma_int_t *info;
    int64_t block, end;   /* the block's first column, and the one after its last */
    int64_t first, count; /* the columns of the panel */

    /* Set by the back end. A block has the longer side of what is left of A over `share` columns,
     * rounded up to a multiple of `narrowest`, but at most `widest`. */
    int64_t narrowest, widest, share;
    mb_board board;
    void *work;
    int64_t panels,
        lagging; /* how many are done, and the last one's columns if it has put work off */
} mb_zlu;

typedef void mb_zlu_step_t(mb_call *call, mb_zlu *lu);

/* Sets the back end's part, in scratch memory. */
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_plan_cuda;
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_plan_host;

/* Lowers `count` to what a panel of its height can have. */
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_fit_cuda;
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_fit_host;

/* Factors the panel from the diagonal down. A zero pivot goes into *info, if that is still 0. */
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_cuda;
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_host;

/* Makes the panel's swaps in all other columns, and finishes its rows of U. To the right of the
 * panel they lack the updates of the block. The GPU may put off the columns that the block's next
 * panel does not need until it factors that. */
MAGMA_EXTERN mb_zlu_step_t mb_zgetrf_rows_cuda;
MAGMA_EXTERN mb_zlu_step_t mb_zgetrf_rows_host;

/* For leaves: the panel from the diagonal down. */
MAGMA_INLINE mb_zmatrix mb_zlu_panel(const mb_zlu *lu)
{
    mb_zmatrix panel = lu->A;
    panel.data += lu->first * (panel.ld + 1);
    panel.m -= lu->first;
    panel.n = lu->count;
    return panel;
}

/* Swaps each row i of B, or for MagmaRight each column, with number pivots[i], from the first on or
 * `backward`. A pivot that is out of range swaps nothing. B is not empty. */
typedef void mb_zlaswp_t(mb_call *call, magma_side_t side, bool backward, mb_integers pivots,
                         mb_zmatrix B);
MAGMA_EXTERN mb_zlaswp_t mb_zlaswp_cuda;
MAGMA_EXTERN mb_zlaswp_t mb_zlaswp_host;

/* On the GPU they pass through scratch memory, this many lines at a time. */
#define MB_SWAPPED_LINES 512

/* For each member. */
static inline int64_t mb_zlaswp_bytes(int64_t pivots, int64_t lines)
{
    return mb_roundup(pivots, 64) * (mb_scratch_aligned(mb_min(lines, MB_SWAPPED_LINES)) + 1) *
           (int64_t)sizeof(magmaDoubleComplex);
}

/* Takes the scratch memory of a later laswp now, before anything is changed. */
static inline void mb_zlaswp_reserve(mb_call *call, int64_t pivots, int64_t lines, mb_stack stack)
{
    if (!call->status && !mb_on_host(call))
        mb_scratch_reserve(call, stack.count * mb_zlaswp_bytes(pivots, lines), 1);
}
