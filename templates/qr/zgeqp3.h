/* QR with column pivoting.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zheadroom.h"

/* The first `fixed` columns stay where they are. jpvt is only written, and counts from 1. */
typedef struct {
    mb_zmatrix A;
    mb_integers jpvt;
    mb_zvector tau;
    int64_t fixed;
} mb_zgeqp3_args;
MAGMA_EXTERN void mb_zgeqp3(mb_call *call, const mb_zgeqp3_args *args);

enum { MB_GEQP3_PANEL = 32 };

/* Of a column's rows that are not yet part of R. */
typedef struct {
    magma_zreal_t now, measured; /* the second is from the last time that its squares were summed */
} mb_zgeqp3_norm;

/* Within a panel, the later columns have yet to lose V F^T below the rows of R, where V is the
 * panel's reflectors. Each column takes its row of F, its norm and its scale along when it moves.
 */
typedef struct {
    mb_zgeqp3_args of;
    magma_zreal_t *scales; /* those of blas/zheadroom.h */
    mb_zgeqp3_norm *norms; /* n for each member */
    mb_zmatrix F;
    mb_zvector x, dots; /* the leaves' work, of more than m and n elements */
} mb_zgeqp3_state;

/* Takes `count` steps from column `first` on. The first panel also sets jpvt and the norms. It has
 * no steps if A has no rows, and then sets only jpvt. */
typedef void mb_zgeqp3_panel_t(mb_call *call, const mb_zgeqp3_state *s, int64_t first,
                               int64_t count);
MAGMA_EXTERN mb_zgeqp3_panel_t mb_zgeqp3_panel_cuda;
MAGMA_EXTERN mb_zgeqp3_panel_t mb_zgeqp3_panel_host;

/* All steps, if A fits in the card's shared memory or the host's first cache. For MB_TRY. */
typedef bool mb_zgeqp3_small_t(mb_call *call, const mb_zgeqp3_args *args, magma_zreal_t *scales);
MAGMA_EXTERN mb_zgeqp3_small_t mb_zgeqp3_small_cuda;
MAGMA_EXTERN mb_zgeqp3_small_t mb_zgeqp3_small_host;

static inline void mb_zgeqp3_swap_records(magma_int_t *jpvt, magma_zreal_t *scales, int64_t k,
                                          int64_t p)
{
    const magma_int_t number = jpvt[p];
    const magma_zreal_t scale = scales[p];
    jpvt[p] = jpvt[k];
    jpvt[k] = number;
    scales[p] = scales[k];
    scales[k] = scale;
}

/* Whether a / scale_a > b / scale_b. Those quotients could leave the range. */
static inline bool mb_zgeqp3_is_larger(magma_zreal_t a, magma_zreal_t scale_a, magma_zreal_t b,
                                       magma_zreal_t scale_b)
{
    if (scale_a == scale_b)
        return a > b;
    return scale_a < scale_b ? a * (scale_b / scale_a) > b : a > b * (scale_a / scale_b);
}

/* Takes an element out of a norm. Returns false if so much has cancelled that the norm must be
 * measured again, by the rule of Drmac and Bujanovic. Their limit, the root of an ulp, is raised
 * for the roundings of thousands of steps. */
MAGMA_INLINE bool mb_zgeqp3_downdate(mb_zgeqp3_norm *norm, magmaDoubleComplex element)
{
    if (norm->now == 0)
        return true;
    const magma_zreal_t re = MAGMA_Z_REAL(element) / norm->now,
                        im = MAGMA_Z_IS_COMPLEX ? MAGMA_Z_IMAG(element) / norm->now : 0,
                        left = 1 - (re * re + im * im), ratio = norm->now / norm->measured;
    if (left * ratio * ratio <= (magma_zreal_t)1 / (1 << (DBL_MANT_DIG / 2 - 4)))
        return false;
    norm->now *= (magma_zreal_t)sqrt((double)left);
    return true;
}
