/* hetrs for one column, by a group, in numbers that neither overflow nor underflow.
 * @precisions normal z -> s d c */
#pragma once

#include "common/zunbounded.h"
#include "group.h"
#include "ldl/zhetrs.h"
#include "triangular/zfactors.h"

/* One member's factors. */
typedef struct {
    magma_uplo_t uplo;
    bool hermitian;
    mb_zmatrix A;
    const mb_zhetrs_column *columns;
} mb_zhetrs_factors;

MB_GROUP_CODE mb_zhetrs_factors mb_zhetrs_factors_of(const mb_zhetrs_state *s, int64_t member)
{
    const mb_zhetrs_factors f = {s->f.uplo, s->f.hermitian, mb_zmatrix_alone(s->f.A, member),
                                 s->columns + member * s->f.A.n};
    return f;
}

/* Of D or L, or of their mirror images above the diagonal. */
MB_GROUP_CODE magmaDoubleComplex mb_zhetrs_element(const mb_zhetrs_factors *f, int i, int j)
{
    const magmaDoubleComplex a = *mb_zldl_at(f->uplo, &f->A, mb_max(i, j), mb_min(i, j));
    return i == j  ? mb_zldl_diagonal(f->hermitian, a)
           : i < j ? mb_zldl_mirrored(f->hermitian, a)
                   : a;
}

MB_GROUP_CODE mb_zunbounded mb_zhetrs_times(const mb_zhetrs_factors *f, int i, int j,
                                            mb_zunbounded x)
{
    return mb_zunbounded_times(mb_zunbounded_of(mb_zhetrs_element(f, i, j), 0), x);
}

/* The column. Each exponent is the real part of an element. */
typedef struct {
    mb_zelement *fractions, *exponents;
    int64_t step;
} mb_zhetrs_unknowns;

MB_GROUP_CODE mb_zunbounded mb_zhetrs_get(mb_zhetrs_unknowns x, int i)
{
    const mb_zunbounded value = {x.fractions[i * x.step],
                                 (int64_t)MAGMA_Z_REAL(x.exponents[i * x.step])};
    return value;
}

MB_GROUP_CODE void mb_zhetrs_set(mb_zhetrs_unknowns x, int i, mb_zunbounded value)
{
    x.fractions[i * x.step] = value.fraction;
    x.exponents[i * x.step] =
        MAGMA_Z_MAKE(mb_zunbounded_is_zero(value) ? 0 : (magma_zreal_t)value.exponent, 0);
}

MB_GROUP_CODE void mb_zhetrs_exchange(mb_group group, mb_zhetrs_column c, mb_zhetrs_unknowns x)
{
    mb_group_wait(group);
    if (group.lane == 0) {
        const mb_zunbounded old = mb_zhetrs_get(x, c.from);
        mb_zhetrs_set(x, c.from, mb_zhetrs_get(x, c.to));
        mb_zhetrs_set(x, c.to, old);
    }
    mb_group_wait(group);
}

MB_GROUP_CODE void mb_zhetrs_step_down(mb_group group, const mb_zhetrs_factors *f, int k,
                                       mb_zhetrs_unknowns x)
{
    mb_zhetrs_exchange(group, f->columns[k], x);
    const mb_zunbounded known = mb_zhetrs_get(x, k);
    MB_RARE_LOOP
    for (int i = f->columns[k].from + 1 + group.lane; i < f->A.n; i += group.size)
        mb_zhetrs_set(x, i,
                      mb_zunbounded_minus(mb_zhetrs_get(x, i), mb_zhetrs_times(f, i, k, known)));
}

/* For a block of order 2, Cramer's rule is stable. */
MB_GROUP_CODE void mb_zhetrs_step_across(const mb_zhetrs_factors *f, int k, mb_zhetrs_unknowns x)
{
    const mb_zunbounded a = mb_zunbounded_of(mb_zhetrs_element(f, k, k), 0);
    if (f->columns[k].order == 1)
        mb_zhetrs_set(x, k, mb_zunbounded_over(mb_zhetrs_get(x, k), a));
    if (f->columns[k].order != 2)
        return;
    const mb_zunbounded below = mb_zunbounded_of(mb_zhetrs_element(f, k + 1, k), 0),
                        determinant = mb_zunbounded_minus(mb_zhetrs_times(f, k + 1, k + 1, a),
                                                          mb_zhetrs_times(f, k, k + 1, below));
    mb_zunbounded own = mb_zhetrs_get(x, k), other = mb_zhetrs_get(x, k + 1);
    MB_RARE_LOOP
    for (int i = k, j = k + 1; i <= k + 1; i++, j--) {
        const mb_zunbounded old = own;
        mb_zhetrs_set(x, i,
                      mb_zunbounded_over(mb_zunbounded_minus(mb_zhetrs_times(f, j, j, own),
                                                             mb_zhetrs_times(f, i, j, other)),
                                         determinant));
        own = other;
        other = old;
    }
}

MB_GROUP_CODE void mb_zhetrs_step_back(mb_group group, const mb_zhetrs_factors *f, int k,
                                       mb_zhetrs_unknowns x)
{
    mb_zunbounded part = mb_zunbounded_of(MAGMA_Z_ZERO, 0);
    if (group.lane == 0)
        part = mb_zhetrs_get(x, k);
    MB_RARE_LOOP
    for (int i = f->columns[k].from + 1 + group.lane; i < f->A.n; i += group.size)
        part = mb_zunbounded_minus(part, mb_zhetrs_times(f, k, i, mb_zhetrs_get(x, i)));
    const int top =
        mb_group_largest(group, mb_zunbounded_is_zero(part)
                                    ? -INT32_MAX
                                    : (int)mb_max(-INT32_MAX, mb_min(part.exponent, INT32_MAX)));
    magmaDoubleComplex sum = mb_zunbounded_value(part, top);
    MB_GROUP_COMBINE(group, sum, +);
    if (group.lane == 0)
        mb_zhetrs_set(x, k, mb_zunbounded_of(sum, top));
    mb_zhetrs_exchange(group, f->columns[k], x);
}

/* Whether a pivot is out of range, or D or b is not finite, or D is singular. */
MB_GROUP_CODE bool mb_zhetrs_has_fault(mb_group group, const mb_zhetrs_factors *f,
                                       const mb_zelement *b)
{
    int found = 0;
    MB_RARE_LOOP
    for (int k = group.lane; k < f->A.n; k += group.size) {
        const int order = f->columns[k].order;
        const magmaDoubleComplex pivot = mb_zhetrs_element(f, k + (order == 2), k);
        found |= order < 0 || (order > 0 && MAGMA_Z_EQUAL(pivot, MAGMA_Z_ZERO)) ||
                 !mb_zfactors_is_finite(pivot) ||
                 !mb_zfactors_is_finite(mb_zhetrs_element(f, k, k)) || !mb_zfactors_is_finite(b[k]);
    }
    return mb_group_largest(group, found) > 0;
}

/* Sets `solution`, to NaN after such a fault. b is used up. */
MB_GROUP_CODE void mb_zhetrs_solve_unbounded(mb_group group, const mb_zhetrs_factors *f,
                                             mb_zelement *b, mb_zelement *solution)
{
    const int n = (int)f->A.n, first = (int)mb_zldl_stored(f->uplo, n, 0);
    const mb_zhetrs_unknowns x = {solution + first, b + first, first ? -1 : 1};
    const bool has_fault = mb_zhetrs_has_fault(group, f, b);
    mb_group_wait(group);
    MB_RARE_LOOP
    for (int i = group.lane; i < n; i += group.size)
        mb_zhetrs_set(
            x, i, mb_zunbounded_of(has_fault ? MAGMA_Z_MAKE(NAN, NAN) : b[first + i * x.step], 0));
    if (has_fault)
        return;
    for (int k = 0; k < n; k++)
        mb_zhetrs_step_down(group, f, k, x);
    mb_group_wait(group);
    MB_RARE_LOOP
    for (int k = group.lane; k < n; k += group.size)
        mb_zhetrs_step_across(f, k, x);
    mb_group_wait(group);
    for (int k = n - 1; k >= 0; k--)
        mb_zhetrs_step_back(group, f, k, x);
    MB_RARE_LOOP
    for (int i = group.lane; i < n; i += group.size)
        x.fractions[i * x.step] = mb_zunbounded_value(mb_zhetrs_get(x, i), 0);
}
