/* The two ends of divide and conquer, for both back ends: tearing the caller's matrix into pieces,
 * and reporting its values.
 * @precisions only z -> s d */
#pragma once

#include "spectral/dconquer_merge.h"
#include "spectral/zscaling.h"

/* One member's d and e. */
typedef struct {
    mb_dsecular_kind kind;
    const magma_zreal_t *d, *e;
    const int *exponents;
    int n;
} mb_dconquer_matrix;

MB_GROUP_CODE mb_dconquer_matrix mb_dconquer_matrix_of(const mb_dconquer_args *a, int64_t member)
{
    const mb_dconquer_matrix T = {
        a->kind, mb_dvector_member(a->d, member), mb_dvector_member(a->e, member),
        a->exponents ? a->exponents + member * a->d.n : NULL, (int)a->d.n};
    return T;
}

/* Of d[i] and e[i]. It is infinite if one is not finite. */
MB_GROUP_CODE magma_zreal_t mb_dconquer_size(const mb_dconquer_matrix *T, int i)
{
    const magma_zreal_t of_d = fabs(T->d[i]), of_e = i < T->n - 1 ? fabs(T->e[i]) : 0;
    return of_d != of_d || of_e != of_e ? INFINITY : mb_larger(of_d, of_e);
}

MB_GROUP_CODE bool mb_dconquer_is_bad(const mb_dconquer_matrix *T, magma_zreal_t largest)
{
    return !(largest <= DBL_MAX) || (T->exponents && T->exponents[0] == MB_NOT_FINITE);
}

/* Whether e[i] exists in a tridiagonal matrix, and is negligible beside the larger of its
 * neighbours. */
MB_GROUP_CODE bool mb_dconquer_may_split(const mb_dconquer_matrix *T, int i)
{
    const bool exists = i < T->n - 1 && T->kind == MB_SECULAR_LINEAR;
    const magma_zreal_t e = exists ? T->e[i] : 0, below = exists ? T->d[i + 1] : 0;
    return exists & (fabs(e) <= DBL_EPSILON / 2 * mb_larger(fabs(T->d[i]), fabs(below)));
}

/* And beside their geometric mean. */
MB_GROUP_CODE bool mb_dconquer_splits(const mb_dconquer_matrix *T, int i)
{
    return mb_dconquer_may_split(T, i) &&
           fabs(T->e[i]) <= DBL_EPSILON / 2 * sqrt(fabs(T->d[i])) * sqrt(fabs(T->d[i + 1]));
}

typedef struct {
    int begin, end;
    magma_zreal_t largest;
} mb_dconquer_block;

/* The block that has row i. */
MB_GROUP_CODE mb_dconquer_block mb_dconquer_block_of(const mb_dconquer_matrix *T, int i)
{
    mb_dconquer_block b = {i, i, 0};
    while (b.begin > 0 && !mb_dconquer_splits(T, b.begin - 1))
        b.largest = mb_larger(b.largest, mb_dconquer_size(T, --b.begin));
    while (b.end < T->n - 1 && !mb_dconquer_splits(T, b.end))
        b.largest = mb_larger(b.largest, mb_dconquer_size(T, b.end++));
    b.largest = mb_larger(b.largest, fabs(T->d[b.end++]));
    return b;
}

/* Brings the block's largest element near 1. */
MB_GROUP_CODE int mb_dconquer_exponent(mb_dconquer_block b)
{
    return b.largest > 0 ? ilogb(b.largest) : 0;
}

/* Makes row i, of this block, a piece of its own, as row `item` of s. A bad matrix counts as zero.
 */
MB_GROUP_CODE void mb_dconquer_tear(const mb_dconquer_state *s, int item,
                                    const mb_dconquer_matrix *T, bool is_bad, mb_dconquer_block b,
                                    int i)
{
    const int own = is_bad ? 0 : mb_dconquer_exponent(b),
              exponent = own + (T->exponents ? T->exponents[i] : 0);
    const magma_zreal_t before = !is_bad && i > b.begin ? scalbn(T->e[i - 1], -own) : 0;
    s->e[item] = !is_bad && i < b.end - 1 ? scalbn(T->e[i], -own) : 0;
    const magma_zreal_t d = is_bad ? 0 : scalbn(T->d[i], -own);
    s->first[item] = s->last[item] = 1;
    if (s->kind == MB_SECULAR_LINEAR) {
        s->d[item] = d - (fabs(before) + fabs(s->e[item]));
    } else {
        s->torn[item] = d;
        s->d[item] = i < T->n - 1 ? MB_CONQUER_NULL : fabs(d);
        if (i == T->n - 1 && d < 0)
            s->first[item] = s->last[item] = -1;
    }
    s->exponent[item] = (int16_t)exponent;
    if (T->n == 1) /* there is no last level */
        s->d[item] = scalbn(s->d[item], exponent);
}

/* The vector of such a piece. */
MB_GROUP_CODE magma_zreal_t mb_dconquer_first_vector(const mb_dconquer_state *s, int item, int side,
                                                     bool is_bad)
{
    if (s->kind == MB_SECULAR_LINEAR)
        return 1;
    return is_bad ? NAN : side == MB_RIGHT_VECTORS ? s->first[item] : 1;
}

/* Hands row `item` of a solved base on to the whole matrix, in which it is row i. */
MB_GROUP_CODE void mb_dconquer_hand_on(const mb_dconquer_state *base, int item,
                                       const mb_dconquer_state *whole, int i)
{
    if (base->kind == MB_SECULAR_SQUARES)
        whole->torn[i] = base->torn[item];
    whole->e[i] = base->e[item];
    whole->d[i] = base->d[item];
    whole->exponent[i] = base->exponent[item];
    whole->first[i] = base->first[item];
    whole->last[i] = base->last[item];
}

/* Eigenvalue number i as the caller gets it. */
MB_GROUP_CODE magma_zreal_t mb_dconquer_eigenvalue(const mb_dconquer_state *s, int i)
{
    return s->summary->is_bad ? NAN : s->d[i];
}

MB_GROUP_CODE int mb_dconquer_count_up_to(const mb_dconquer_state *s, magma_zreal_t limit)
{
    int low = 0, high = s->n;
    while (low < high) {
        const int probe = low + (high - low) / 2;
        if (mb_dconquer_eigenvalue(s, probe) <= limit)
            low = probe + 1;
        else
            high = probe;
    }
    return low;
}

MB_GROUP_CODE void mb_dconquer_copy_base(mb_dmatrix Q, mb_dmatrix Z, int first, int item, int step)
{
    const int row_step = (int)mb_min(step, MB_TREE_BASE), n = (int)Z.m;
    for (int j = item / row_step; j < mb_min(Q.n, n); j += step / row_step) {
        const int column = mb_dconquer_place(j, first, n);
        for (int i = item % row_step; i < n && column < Z.n; i += row_step)
            Z.data[i + column * Z.ld] = Q.data[i + j * Q.ld];
    }
}

/* The last step, for the items from `item` on, `step` apart. */
MB_GROUP_CODE void mb_dconquer_report(const mb_dconquer_state *s, const mb_dconquer_args *a,
                                      int64_t member, mb_dconquer_sides Q, int item, int step)
{
    const mb_dconquer_range range = a->range;
    const int first = s->kind == MB_SECULAR_SQUARES ? MB_CONQUER_DESCENDING
                      : range.by_value              ? mb_dconquer_count_up_to(s, range.low)
                                                    : (int)range.first;
    if (item == 0) {
        s->summary->first = first;
        a->info[member] = s->summary->is_bad;
        if (a->found)
            a->found[member] =
                (magma_int_t)(range.by_value ? mb_dconquer_count_up_to(s, range.high) - first
                                             : range.count);
    }
    for (int i = item; i < s->n; i += step) {
        const int place = mb_dconquer_place(i, first, s->n);
        if (place < a->w.n)
            mb_dvector_member(a->w, member)[place] = mb_dconquer_eigenvalue(s, i);
    }
    mb_dconquer_copy_base(mb_dmatrix_alone(Q.of[MB_RIGHT_VECTORS], member),
                          mb_dmatrix_alone(a->Z, member), first, item, step);
    if (a->U.n > 0)
        mb_dconquer_copy_base(mb_dmatrix_alone(Q.of[MB_LEFT_VECTORS], member),
                              mb_dmatrix_alone(a->U, member), first, item, step);
}
