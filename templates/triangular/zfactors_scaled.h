/* A solve for one column in which nothing overflows or underflows on the way: sums and unknowns
 * carry a power of two of their own. It is slow, and works in place.
 * @precisions normal z -> s d c */
#pragma once

#include "group.h"
#include "triangular/zfactors.h"

/* The exponent of zero, below all sums of others. */
#define MB_NO_EXPONENT (-(1 << 29))

MB_GROUP_CODE int mb_zfactors_exponent(magmaDoubleComplex a)
{
    return MAGMA_Z_EQUAL(a, MAGMA_Z_ZERO) ? MB_NO_EXPONENT : magma_zscalar_exponent(a);
}

/* One of the two triangles. Rows and columns count in the order in which it finds its unknowns. */
typedef struct {
    const mb_zelement *a;
    mb_zelement *x;
    int64_t down, across, step;
    bool conjugate, unit;
} mb_zfactors_sweep;

MB_GROUP_CODE mb_zfactors_sweep mb_zfactors_sweep_of(mb_zfactors_triangle triangle, bool backward,
                                                     mb_zmatrix A, mb_zelement *x)
{
    const int64_t start = backward ? A.n - 1 : 0, step = backward ? -1 : 1;
    const bool transposed = triangle.trans != MagmaNoTrans;
    const mb_zfactors_sweep sweep = {
        A.data + start * (A.ld + 1),     x + start, transposed ? step * A.ld : step,
        transposed ? step : step * A.ld, step,      triangle.trans == MagmaConjTrans,
        triangle.diag == MagmaUnit};
    return sweep;
}

MB_GROUP_CODE magmaDoubleComplex mb_zfactors_element(const mb_zfactors_sweep *s, int i, int k)
{
    const magmaDoubleComplex a = s->a[i * s->down + k * s->across];
    return s->conjugate ? MAGMA_Z_CONJ(a) : a;
}

/* The sum of row i's products with the unknowns before it, over 2^*power. */
MB_GROUP_CODE magmaDoubleComplex mb_zfactors_known_part(mb_group group, const mb_zfactors_sweep *s,
                                                        int i, int *power)
{
    int top = MB_NO_EXPONENT;
    for (int k = group.lane; k < i; k += group.size)
        top = (int)mb_max(top, mb_zfactors_exponent(mb_zfactors_element(s, i, k)) +
                                   mb_zfactors_exponent(s->x[k * s->step]));
    top = mb_group_largest(group, top);
    magmaDoubleComplex sum = MAGMA_Z_ZERO;
    for (int k = group.lane; k < i; k += group.size) {
        const magmaDoubleComplex a = mb_zfactors_element(s, i, k);
        const int own = mb_zfactors_exponent(a);
        sum = MAGMA_Z_ADD(sum,
                          MAGMA_Z_MUL(magma_zscalar_ldexp(a, -own),
                                      magma_zscalar_ldexp(s->x[k * s->step],
                                                          own == MB_NO_EXPONENT ? 0 : own - top)));
    }
    MB_GROUP_COMBINE(group, sum, +);
    *power = top;
    return sum;
}

/* The right-hand side is x 2^*power, and so is the solution afterwards. Its largest element is then
 * near the largest number, which leaves the most room below. Returns false for Inf or NaN. */
MB_GROUP_CODE bool mb_zfactors_substitute(mb_group group, mb_zfactors_sweep s, int n, int *power)
{
    const int given = *power;
    int found = MB_NO_EXPONENT;
    for (int i = 0; i < n; i++) {
        int above = 0;
        const magmaDoubleComplex known = mb_zfactors_known_part(group, &s, i, &above),
                                 b = s.x[i * s.step],
                                 pivot = s.unit ? MAGMA_Z_ONE : mb_zfactors_element(&s, i, i);
        const int top = (int)mb_max(above + found, mb_zfactors_exponent(b) + given),
                  below = magma_zscalar_exponent(pivot);
        const magmaDoubleComplex quotient =
            MAGMA_Z_DIV(MAGMA_Z_SUB(magma_zscalar_ldexp(b, given - top),
                                    magma_zscalar_ldexp(known, above + found - top)),
                        magma_zscalar_ldexp(pivot, -below));
        if (!mb_zfactors_is_finite(quotient))
            return false;
        const int needed = mb_zfactors_exponent(quotient) + top - below - (DBL_MAX_EXP - 1);
        mb_group_wait(group);
        if (needed > found && !MAGMA_Z_EQUAL(quotient, MAGMA_Z_ZERO)) {
            for (int k = group.lane; k < i; k += group.size)
                s.x[k * s.step] = magma_zscalar_ldexp(s.x[k * s.step], found - needed);
            found = needed;
        }
        if (group.lane == 0)
            s.x[i * s.step] = magma_zscalar_ldexp(quotient, top - below - found);
        mb_group_wait(group);
    }
    *power = found;
    return true;
}

MB_GROUP_CODE void mb_zfactors_swap(mb_group group, const magma_int_t *pivots, bool backward, int n,
                                    mb_zelement *x)
{
    mb_group_wait(group);
    for (int step = 0; step < n && group.lane == 0; step++) {
        const int i = backward ? n - 1 - step : step;
        const magmaDoubleComplex old = x[i];
        x[i] = x[pivots[i] - 1];
        x[pivots[i] - 1] = old;
    }
    mb_group_wait(group);
}

/* Whether LU's factors in A have an inexact multiplier that matters. */
MB_GROUP_CODE bool mb_zfactors_lack_digits(mb_group group, mb_zmatrix A)
{
    int highest = MB_NO_EXPONENT, lacks = 0;
    for (int64_t i = group.lane; i < A.n; i += group.size)
        highest = mb_larger_int(highest, mb_zfactors_exponent(A.data[i * (A.ld + 1)]));
    const magma_zreal_t largest =
        MAGMA_Z_REAL(magma_zscalar_ldexp(MAGMA_Z_ONE, mb_group_largest(group, highest) + 2));
    for (int64_t i = group.lane; i < A.n; i += group.size) {
        const magma_zreal_t own = MAGMA_Z_ABS1(A.data[i * (A.ld + 1)]);
        for (int64_t j = 0; j < i && mb_zfactors_are_far_apart(largest, own); j++)
            lacks |= mb_zfactors_is_inexact(A.data[i + j * A.ld]) &&
                     mb_zfactors_are_far_apart(MAGMA_Z_ABS1(A.data[j * (A.ld + 1)]), own);
    }
    return mb_group_largest(group, lacks) > 0;
}

/* x is a column of B for this member. */
MB_GROUP_CODE void mb_zfactors_solve_scaled(mb_group group, const mb_zfactors *F, int64_t member,
                                            mb_zelement *x)
{
    const mb_zmatrix A = mb_zmatrix_alone(F->A, member);
    const magma_int_t *pivots = F->has_pivots ? mb_integers_member(F->pivots, member) : NULL;
    const int n = (int)A.n;
    int faults = 0, nonzeros = 0, power = 0;
    for (int i = group.lane; i < n; i += group.size) {
        const magmaDoubleComplex pivot = A.data[i * (A.ld + 1)];
        faults += !mb_zfactors_is_finite(x[i]) || !mb_zfactors_is_finite(pivot) ||
                  MAGMA_Z_EQUAL(pivot, MAGMA_Z_ZERO) || (pivots && !mb_is_pivot(pivots[i], n));
        nonzeros += !MAGMA_Z_EQUAL(x[i], MAGMA_Z_ZERO);
    }
    MB_GROUP_COMBINE(group, faults, +);
    MB_GROUP_COMBINE(group, nonzeros, +);
    if (!faults && !nonzeros)
        return;
    faults = faults || (pivots && mb_zfactors_lack_digits(group, A));
    if (!faults && pivots && !mb_zfactors_swaps_last(F))
        mb_zfactors_swap(group, pivots, false, n, x);
    for (int second = 0; second < 2 && !faults; second++)
        faults = !mb_zfactors_substitute(
            group, mb_zfactors_sweep_of(second ? F->upper : F->lower, second, A, x), n, &power);
    if (!faults && pivots && mb_zfactors_swaps_last(F))
        mb_zfactors_swap(group, pivots, true, n, x);
    mb_group_wait(group);
    for (int i = group.lane; i < n; i += group.size)
        x[i] = faults ? MAGMA_Z_MAKE(NAN, NAN) : magma_zscalar_ldexp(x[i], power);
}
