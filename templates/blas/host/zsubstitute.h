/* Substitution by plain loops, for callers whose constants shape them.
 * @precisions normal z -> s d c */
#pragma once

#include "common/zdivisor.h"
#include "host/blas.h"

/* A triangle of order n, and some systems. Element (i, j) is a[i down + j across], and unknown i of
 * system k is x[i unknown + k system]. */
typedef struct {
    const mb_zelement *a;
    mb_zelement *x;
    int64_t n, down, across, unknown, system, systems;
    bool backward, conjugate, unit;
    const mb_zdivisor *divisors; /* NULL, or those of the diagonal */
} mb_zsubstitution;

MB_ALWAYS_INLINE void mb_zsubstitute_subtract(const mb_zsubstitution *s, int64_t i, int64_t j,
                                              int64_t k, magmaDoubleComplex found)
{
    const magmaDoubleComplex a = s->a[i * s->down + j * s->across];
    mb_zelement *x = s->x + i * s->unknown + k * s->system;
    *x = MAGMA_Z_SUB(*x, MAGMA_Z_MUL(found, s->conjugate ? MAGMA_Z_CONJ(a) : a));
}

/* Up to this many systems can be `side_by_side`, and share the vector instructions. */
enum { MB_SUBSTITUTE_WIDE = 8 };

MB_ALWAYS_INLINE void mb_zsubstitute(const mb_zsubstitution s, bool side_by_side)
{
    const int64_t width = side_by_side ? s.systems : 1;
    for (int64_t step = 0; step < s.n; step++) {
        const int64_t j = s.backward ? s.n - 1 - step : step, top = s.backward ? 0 : j + 1,
                      end = top + s.n - 1 - step;
        const mb_zdivisor divisor = mb_zdivisor_conjugate_if(
            s.conjugate,
            s.divisors ? s.divisors[j]
                       : mb_zdivisor_exact(s.unit ? MAGMA_Z_ONE : s.a[j * (s.down + s.across)]));
        for (int64_t first = 0; first < s.systems; first += width) {
            magmaDoubleComplex found[MB_SUBSTITUTE_WIDE];
            mb_zelement *x = s.x + j * s.unknown + first * s.system;
            if (!s.unit) {
#pragma omp simd
                for (int64_t k = 0; k < width; k++)
                    x[k * s.system] = mb_zdivisor_apply(x[k * s.system], divisor);
            }
            for (int64_t k = 0; k < width; k++)
                found[k] = x[k * s.system];
            for (int64_t i = top; i < end && side_by_side; i++) {
#pragma omp simd
                for (int64_t k = 0; k < width; k++)
                    mb_zsubstitute_subtract(&s, i, j, k, found[k]);
            }
#pragma omp simd
            for (int64_t i = top; i < (side_by_side ? top : end); i++)
                mb_zsubstitute_subtract(&s, i, j, first, found[0]);
        }
    }
}
