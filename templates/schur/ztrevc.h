/* An eigenvector of the Schur form T, by back substitution. One thread works on it, on either back
 * end. For a left one the matrix is T^H with its rows and columns in reverse order, which is upper
 * triangular again. Rows count in that order here.
 * @precisions normal z -> s d c */
#pragma once

#include "schur/zgeev_vector.h"
#include "schur/zlahqr.h"

typedef struct {
    mb_zmatrix T;
    bool is_left;
    mb_zgeev_vector x;
    mb_zgeev_number value;
    magma_zreal_t least_pivot; /* a smaller one is replaced by this */
    int end;                   /* of the elements that are not zero */
    magma_zreal_t scale;       /* by which x has shrunk in this stage */
} mb_ztrevc;

MB_GROUP_CODE int mb_ztrevc_place(const mb_ztrevc *t, int i)
{
    return t->is_left ? t->x.n - 1 - i : i;
}

MB_GROUP_CODE magmaDoubleComplex mb_ztrevc_element(const mb_ztrevc *t, int i, int k)
{
    return t->is_left ? MAGMA_Z_CONJ(MB_AT(t->T, t->x.n - 1 - k, t->x.n - 1 - i))
                      : MB_AT(t->T, i, k);
}

/* Whether the rows i - 1 and i are one block. */
MB_GROUP_CODE bool mb_ztrevc_joins(const mb_ztrevc *t, int i)
{
    return mb_zlahqr_joins(t->T, t->is_left ? t->x.n - i : i);
}

/* Of T - value I. */
MB_GROUP_CODE mb_zgeev_number mb_ztrevc_shifted(const mb_ztrevc *t, int i, int k)
{
    const mb_zgeev_number a = mb_zgeev_widen(mb_ztrevc_element(t, i, k));
    return i == k ? mb_zgeev_minus(a, t->value) : a;
}

MB_GROUP_CODE mb_zgeev_number mb_ztrevc_pivot(const mb_ztrevc *t, mb_zgeev_number a)
{
    return mb_zgeev_size(a) < t->least_pivot ? mb_zgeev_make(t->least_pivot, 0) : a;
}

/* The right-hand side of row i, from the unknowns from `begin` up to `end`, and the sum of the
 * later ones. */
MB_GROUP_CODE mb_zgeev_number mb_ztrevc_side(const mb_ztrevc *t, int i, int begin, int end,
                                             mb_zgeev_vector sums)
{
    mb_zgeev_number sum = mb_zgeev_make(0, 0);
    if (sums.data)
        sum = mb_zgeev_scaled(-t->scale, mb_zgeev_get(sums, mb_ztrevc_place(t, i) - sums.n));
    for (int k = begin; k < end; k++) {
        const magmaDoubleComplex a = mb_ztrevc_element(t, i, k);
        const mb_zgeev_number x = mb_zgeev_get(t->x, mb_ztrevc_place(t, k));
        sum = mb_zgeev_minus(sum, MAGMA_Z_IS_COMPLEX ? mb_zgeev_times(mb_zgeev_widen(a), x)
                                                     : mb_zgeev_scaled(MAGMA_Z_REAL(a), x));
    }
    return sum;
}

/* The exponent of a quotient that is too large for the later sums, or else 0. */
MB_GROUP_CODE int mb_ztrevc_excess(mb_zgeev_number a, mb_zgeev_number pivot)
{
    return mb_zgeev_size(a) > mb_zgeev_size(pivot) * mb_zscaling_power_of_two(DBL_MAX_EXP / 4)
               ? mb_zgeev_exponent(a, 0) - mb_zgeev_exponent(pivot, 0)
               : 0;
}

/* Solves for the rows from i up to `known`, which are one or two, by complete pivoting. Where an
 * unknown would be too large, all shrink so that it is near 1. */
MB_GROUP_CODE void mb_ztrevc_solve(mb_ztrevc *t, int i, int known, int end, mb_zgeev_vector sums)
{
    const bool is_pair = known == i + 2;
    int row = i, column = i;
    for (int k = 1; is_pair && k < 4; k++)
        if (mb_zgeev_size(mb_ztrevc_shifted(t, i + k % 2, i + k / 2)) >
            mb_zgeev_size(mb_ztrevc_shifted(t, row, column))) {
            row = i + k % 2;
            column = i + k / 2;
        }
    const int other_row = 2 * i + 1 - row, other_column = 2 * i + 1 - column;
    const mb_zgeev_number first = mb_ztrevc_pivot(t, mb_ztrevc_shifted(t, row, column));
    mb_zgeev_number upper = mb_ztrevc_side(t, row, known, end, sums), lower = mb_zgeev_make(0, 0),
                    second = first, ratio = lower;
    if (is_pair) {
        const mb_zgeev_number below = mb_ztrevc_shifted(t, other_row, column);
        ratio = mb_zgeev_over(mb_ztrevc_shifted(t, row, other_column), first);
        second = mb_ztrevc_pivot(t, mb_zgeev_minus(mb_ztrevc_shifted(t, other_row, other_column),
                                                   mb_zgeev_times(below, ratio)));
        lower = mb_zgeev_minus(mb_ztrevc_side(t, other_row, known, end, sums),
                               mb_zgeev_times(mb_zgeev_over(below, first), upper));
    }
    const int power =
        -mb_larger_int(mb_ztrevc_excess(upper, first), mb_ztrevc_excess(lower, second));
    if (power < 0) {
        upper = mb_zgeev_ldexp(upper, power);
        lower = mb_zgeev_ldexp(lower, power);
        t->scale = ldexp(t->scale, power);
        for (int k = known; k < t->end; k++)
            mb_zgeev_set(t->x, mb_ztrevc_place(t, k),
                         mb_zgeev_ldexp(mb_zgeev_get(t->x, mb_ztrevc_place(t, k)), power));
    }
    upper = mb_zgeev_over(upper, first);
    if (is_pair) {
        lower = mb_zgeev_over(lower, second);
        upper = mb_zgeev_minus(upper, mb_zgeev_times(ratio, lower));
        mb_zgeev_set(t->x, mb_ztrevc_place(t, other_column), lower);
    }
    mb_zgeev_set(t->x, mb_ztrevc_place(t, column), upper);
}

/* The elements in the eigenvalue's own block, from row i on. */
MB_GROUP_CODE void mb_ztrevc_start(const mb_ztrevc *t, int i)
{
    const mb_zgeev_number one = mb_zgeev_make(1, 0);
    if (t->end == i + 1) {
        mb_zgeev_set(t->x, mb_ztrevc_place(t, i), one);
        return;
    }
    const magma_zreal_t b = MAGMA_Z_REAL(mb_ztrevc_element(t, i, i + 1)),
                        c = MAGMA_Z_REAL(mb_ztrevc_element(t, i + 1, i));
    const bool is_b_larger = magma_zscalar_abs_part(b) >= magma_zscalar_abs_part(c);
    mb_zgeev_set(t->x, mb_ztrevc_place(t, is_b_larger ? i : i + 1), one);
    mb_zgeev_set(t->x, mb_ztrevc_place(t, is_b_larger ? i + 1 : i),
                 mb_zgeev_make(0, t->value.im / (is_b_larger ? b : c)));
}

/* The rows of T whose sums a stage gets: its own and the one before. */
MAGMA_INLINE int mb_ztrevc_first_sum(int side, int n, int top, int bottom)
{
    return side == MB_LEFT ? n - bottom : top > 0 ? top - 1 : 0;
}

/* A *stage* of vector j, which starts as zeros: the blocks that end from row `top` up to `bottom`.
 * Unless that is n, `sums` has the products with the unknowns from there on. */
MB_GROUP_CODE void mb_ztrevc_stage(const mb_zschur *s, int side, int j, int top, int bottom,
                                   mb_zmatrix sums)
{
    const mb_zgeev_number value = mb_zgeev_value(s, side, j);
    mb_ztrevc t = {s->H,
                   side == MB_LEFT,
                   mb_zgeev_vector_of(s, mb_zgeev_vectors(s, side), j),
                   value,
                   mb_larger(DBL_EPSILON * mb_zgeev_size(value), MB_SCHUR_TINY),
                   0,
                   1};
    const int own = t.x.to_imaginary ? 2 : 1;
    t.end = t.is_left ? t.x.n - j : j + own;
    if (t.end <= top)
        return;
    mb_zgeev_vector earlier = {NULL, 0, 0};
    if (t.end > bottom) {
        earlier = mb_zgeev_vector_of(s, sums, j);
        earlier.n = mb_ztrevc_first_sum(side, t.x.n, top, bottom);
    } else {
        mb_ztrevc_start(&t, t.end - own);
    }
    const int end = t.end > bottom ? bottom : t.end;
    for (int known = t.end > bottom ? bottom - mb_ztrevc_joins(&t, bottom) : t.end - own;
         known > top;) {
        const int i = known - 1 - mb_ztrevc_joins(&t, known - 1);
        mb_ztrevc_solve(&t, i, known, end, earlier);
        known = i;
    }
}
