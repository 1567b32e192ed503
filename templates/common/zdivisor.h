/* Dividing many numbers by one, on the host and in kernels. Every quotient that fits is right to
 * rounding. A divisor that is zero or not finite gives NaN, as may a quotient that overflows.
 * @precisions normal z -> s d c */
#pragma once

#include <float.h>
#include <stdbool.h>

#include "common/zscaled.h"

/* The reciprocal of a subnormal number overflows, and a complex one's needs its square. So both
 * sides are first scaled by a power of two. */
typedef struct {
    magmaDoubleComplex reciprocal;
    magma_zreal_t scale;
    magmaDoubleComplex scaled;
} mb_zdivisor;

MAGMA_INLINE magmaDoubleComplex mb_zdivisor_times(magma_zreal_t scale, magmaDoubleComplex a)
{
    return mb_zscaled(MAGMA_Z_MAKE(scale, 0), a);
}

MAGMA_INLINE mb_zdivisor mb_zdivisor_scaled(magma_zreal_t scale, magmaDoubleComplex d)
{
#if MAGMA_Z_IS_COMPLEX
    const magma_zreal_t inverse = 1 / (d.x * d.x + d.y * d.y);
    const mb_zdivisor divisor = {MAGMA_Z_MAKE(d.x * inverse, -d.y * inverse), scale, d};
#else
    const mb_zdivisor divisor = {1 / d, scale, d};
#endif
    return divisor;
}

MAGMA_INLINE magma_zreal_t mb_zdivisor_limit(void)
{
    return (magma_zreal_t)(DBL_MANT_DIG > 32 ? 0x1p400 : 0x1p50);
}

MAGMA_INLINE bool mb_zdivisor_is_extreme(magmaDoubleComplex d)
{
    return MAGMA_Z_ABS1(d) > mb_zdivisor_limit() || MAGMA_Z_ABS1(d) < 1 / mb_zdivisor_limit();
}

/* An extreme d is scaled towards 1, but never past it. So a scaled numerator lies between the
 * numerator and its quotient, and fits if they do. The usual case does not wait for the tests. */
MAGMA_INLINE mb_zdivisor mb_zdivisor_of(magmaDoubleComplex d, magma_zreal_t in_place_of_zero)
{
    const magma_zreal_t limit = mb_zdivisor_limit(), size = MAGMA_Z_ABS1(d);
    mb_zdivisor divisor = mb_zdivisor_scaled(1, d);
    if (__builtin_expect(mb_zdivisor_is_extreme(d), false)) {
        const magma_zreal_t step = size > limit ? 1 / limit : limit, square = limit * limit,
                            scale = size > square || size < 1 / square ? step * step : step;
        d = size == 0 ? MAGMA_Z_MAKE(in_place_of_zero, 0) : mb_zdivisor_times(scale, d);
        /* The sum is NaN for an infinite d. */
        divisor = mb_zdivisor_scaled(scale, MAGMA_Z_ADD(d, mb_zdivisor_times(0, d)));
    }
    return divisor;
}

MAGMA_INLINE mb_zdivisor mb_zdivisor_exact(magmaDoubleComplex d)
{
    return mb_zdivisor_of(d, NAN);
}

/* The column of a zero pivot is zero, and stays so. */
MAGMA_INLINE mb_zdivisor mb_zdivisor_of_pivot(magmaDoubleComplex d)
{
    return mb_zdivisor_of(d, 1);
}

MAGMA_INLINE mb_zdivisor mb_zdivisor_conjugate_if(bool wanted, mb_zdivisor divisor)
{
    const mb_zdivisor conjugate = {MAGMA_Z_CONJ(divisor.reciprocal), divisor.scale,
                                   MAGMA_Z_CONJ(divisor.scaled)};
    return wanted ? conjugate : divisor;
}

/* Within a few units, for a chain of dependent steps. */
MAGMA_INLINE magmaDoubleComplex mb_zdivisor_estimate(magmaDoubleComplex a, mb_zdivisor divisor)
{
    return MAGMA_Z_MUL(mb_zdivisor_times(divisor.scale, a), divisor.reciprocal);
}

/* With this, a / a is exactly 1, so that equal rows leave a zero pivot. Every exact real
 * quotient comes out: a kernel, where division is slow, corrects the estimate by its remainder. */
MAGMA_INLINE magmaDoubleComplex mb_zdivisor_apply(magmaDoubleComplex a, mb_zdivisor divisor)
{
    const magmaDoubleComplex near = mb_zdivisor_estimate(a, divisor);
    a = mb_zdivisor_times(divisor.scale, a);
#if MAGMA_Z_IS_COMPLEX
    const bool is_one = (a.x == divisor.scaled.x) & (a.y == divisor.scaled.y);
    return MAGMA_Z_MAKE(is_one ? 1 : near.x, is_one ? 0 : near.y);
#elif !defined(__CUDA_ARCH__)
    (void)near;
    return a / divisor.scaled;
#elif DBL_MANT_DIG > 32
    return fma(fma(-near, divisor.scaled, a), divisor.reciprocal, near);
#else
    return fmaf(fmaf(-near, divisor.scaled, a), divisor.reciprocal, near);
#endif
}
