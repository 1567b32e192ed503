/* What makes a column of hetrs's X right whenever it fits. A group takes a column.
 *
 * Before the substitutions, B is copied, and a huge or tiny column is scaled. If they then
 * overflow, or may lose digits to underflow, the column is solved again from the copy.
 * @precisions normal z -> s d c */
#pragma once

#include <math.h>

#include "ldl/zhetrs_unbounded.h"

typedef struct {
    mb_zelement *x, *kept;
    magma_zreal_t *size;
    int n;
} mb_zhetrs_side;

MB_GROUP_CODE mb_zhetrs_side mb_zhetrs_side_of(const mb_zhetrs_state *s, int64_t member, int64_t j)
{
    const mb_zhetrs_side side = {mb_zmatrix_member(s->B, member) + j * s->B.ld,
                                 mb_zmatrix_member(s->kept, member) + j * s->kept.ld,
                                 s->sizes + member * s->B.n + j, (int)s->B.m};
    return side;
}

MB_GROUP_CODE magma_zreal_t mb_zhetrs_size(mb_group group, mb_zhetrs_side b)
{
    magma_zreal_t sum = 0;
    MB_SHARED_LOOP(i, 0, b.n, group, reduction(+ : sum))
    sum += MAGMA_Z_ABS1(b.x[i]);
    MB_GROUP_COMBINE(group, sum, +);
    return sum;
}

/* Scales a column whose size in B was this, or undoes that. */
MB_GROUP_CODE void mb_zhetrs_scale(mb_group group, mb_zhetrs_side b, magma_zreal_t size,
                                   bool is_back)
{
    const magma_zreal_t scale = mb_zheadroom_scale(size, mb_zheadroom_shrink(b.n));
    MB_RARE_LOOP
    for (int i = group.lane; i < b.n && scale != 1; i += group.size)
        b.x[i] = mb_zheadroom_times(b.x[i], is_back ? 1 / scale : scale);
}

MB_GROUP_CODE void mb_zhetrs_begin(mb_group group, mb_zhetrs_side b)
{
    const magma_zreal_t size = mb_zhetrs_size(group, b);
    MB_SHARED_LOOP(i, 0, b.n, group, )
    b.kept[i] = b.x[i];
    if (group.lane == 0)
        *b.size = size;
    mb_zhetrs_scale(group, b, size, false);
}

/* The least size of a column of X beside which an underflow is below the rounding error. What is
 * lost gets divided by a pivot, or multiplied by an element of L. Bunch and Kaufman's choice keeps
 * the square of that element below the quotient of two pivots. */
MB_GROUP_CODE magma_zreal_t mb_zhetrs_least_size(mb_group group, const mb_zhetrs_factors *f)
{
    magma_zreal_t pivots = 0, inverses = 0;
    for (int k = group.lane; k < f->A.n; k += group.size) {
        const int order = f->columns[k].order;
        const magma_zreal_t own = MAGMA_Z_ABS1(mb_zhetrs_element(f, k, k)),
                            below = order ? 0 : MAGMA_Z_ABS1(mb_zhetrs_element(f, k, k - 1));
        pivots += own + below;
        if (order != 2)
            inverses += order ? 1 / own : (1 + own / below) / below;
    }
    MB_GROUP_COMBINE(group, pivots, +);
    MB_GROUP_COMBINE(group, inverses, +);
    return DBL_MIN * (1 + inverses + sqrt(pivots) * sqrt(inverses));
}

MB_GROUP_CODE void mb_zhetrs_end(mb_group group, const mb_zhetrs_factors *f,
                                 magma_zreal_t least_size, mb_zhetrs_side b)
{
    const magma_zreal_t size = mb_zhetrs_size(group, b);
    if (isfinite(size) && (size >= least_size || *b.size == 0))
        mb_zhetrs_scale(group, b, *b.size, true);
    else
        mb_zhetrs_solve_unbounded(group, f, b.kept, b.x);
}
