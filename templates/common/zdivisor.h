/* Dividing many numbers by one, on the host and in kernels. Every quotient that fits is right to
 * rounding, and a / a is exactly 1, so that equal rows leave a zero pivot. A divisor that is zero
 * or not finite gives NaN, as may a quotient that overflows.
 * @precisions normal z -> s d c */
#pragma once

#include <float.h>
#include <stdbool.h>
#include <string.h>

#include "common/zscaled.h"

/* a / d = (a scale) (re + i im) / denominator. A real d needs no second factor. */
typedef struct {
    magma_zreal_t scale, denominator, reciprocal;
#if MAGMA_Z_IS_COMPLEX
    magma_zreal_t re, im;
#endif
} mb_zdivisor;

/* a b + c, rounded once. */
MAGMA_INLINE magma_zreal_t mb_zdivisor_fused(magma_zreal_t a, magma_zreal_t b, magma_zreal_t c)
{
    return sizeof a == sizeof(double) ? (magma_zreal_t)fma((double)a, (double)b, (double)c)
                                      : fmaf((float)a, (float)b, (float)c);
}

#if MAGMA_Z_IS_COMPLEX

/* The least power of two from a normal, positive a on, or its reciprocal. */
MAGMA_INLINE magma_zreal_t mb_zdivisor_power(magma_zreal_t a, bool reciprocal)
{
#if DBL_MANT_DIG > 32
    uint64_t bits, one = 1;
#else
    uint32_t bits, one = 1;
#endif
    memcpy(&bits, &a, sizeof a);
    bits = ((bits - 1) >> (DBL_MANT_DIG - 1)) + 1;
    bits = (reciprocal ? one * 2 * (DBL_MAX_EXP - 1) - bits : bits) << (DBL_MANT_DIG - 1);
    memcpy(&a, &bits, sizeof a);
    return a;
}

/* The conjugate of d over |d|^2. Both are scaled so that the latter is between 1/2 and 1, and a
 * numerator times the former is then as large as its quotient. */
MAGMA_INLINE mb_zdivisor mb_zdivisor_scaled(magma_zreal_t scale, magmaDoubleComplex d)
{
    const magma_zreal_t square = mb_zdivisor_fused(d.x, d.x, d.y * d.y),
                        down = mb_zdivisor_power(square, true);
    const mb_zdivisor divisor = {scale, square * down,
                                 1 / square * mb_zdivisor_power(square, false), d.x * down,
                                 -d.y * down};
    return divisor;
}

#else

MAGMA_INLINE mb_zdivisor mb_zdivisor_scaled(magma_zreal_t scale, magmaDoubleComplex d)
{
    const mb_zdivisor divisor = {scale, d, 1 / d};
    return divisor;
}

#endif

/* An extreme d is scaled towards 1, but never past it. So a scaled numerator lies between the
 * numerator and its quotient, and fits if they do. The usual case does not wait for the tests. */
MAGMA_INLINE mb_zdivisor mb_zdivisor_of(magmaDoubleComplex d, bool zero_is_one)
{
    const magma_zreal_t limit = (magma_zreal_t)(DBL_MANT_DIG > 32 ? 0x1p400 : 0x1p50),
                        size = MAGMA_Z_ABS1(d);
    mb_zdivisor divisor = mb_zdivisor_scaled(1, d);
    if (__builtin_expect(size > limit || size < 1 / limit, false)) {
        const magma_zreal_t step = size > limit ? 1 / limit : limit, twice = limit * limit,
                            scale = size > twice || size < 1 / twice ? step * step : step;
        const bool is_one = zero_is_one && size == 0;
        divisor = mb_zdivisor_scaled(is_one ? 1 : scale,
                                     is_one ? MAGMA_Z_ONE : mb_zscaled(MAGMA_Z_MAKE(scale, 0), d));
    }
    return divisor;
}

MAGMA_INLINE mb_zdivisor mb_zdivisor_exact(magmaDoubleComplex d)
{
    return mb_zdivisor_of(d, false);
}

/* The column of a zero pivot is zero, and stays so. */
MAGMA_INLINE mb_zdivisor mb_zdivisor_of_pivot(magmaDoubleComplex d)
{
    return mb_zdivisor_of(d, true);
}

MAGMA_INLINE mb_zdivisor mb_zdivisor_conjugate_if(bool wanted, mb_zdivisor divisor)
{
#if MAGMA_Z_IS_COMPLEX
    divisor.im = wanted ? -divisor.im : divisor.im;
#endif
    (void)wanted;
    return divisor;
}

/* The product with the reciprocal, corrected by its remainder. */
MAGMA_INLINE magma_zreal_t mb_zdivisor_quotient(magma_zreal_t a, mb_zdivisor divisor)
{
    const magma_zreal_t near = a * divisor.reciprocal;
    return mb_zdivisor_fused(mb_zdivisor_fused(-near, divisor.denominator, a), divisor.reciprocal,
                             near);
}

MAGMA_INLINE magmaDoubleComplex mb_zdivisor_apply(magmaDoubleComplex a, mb_zdivisor divisor)
{
#if MAGMA_Z_IS_COMPLEX
    const magma_zreal_t x = a.x * divisor.scale, y = a.y * divisor.scale;
    const magma_zreal_t re = mb_zdivisor_fused(x, divisor.re, -y * divisor.im),
                        cross = x * divisor.im, im = mb_zdivisor_fused(y, divisor.re, cross);
    /* Of two products that cancel, the fused sum would keep the rounding error of one. */
    const bool cancels = y * divisor.re == -cross;
    return MAGMA_Z_MAKE(mb_zdivisor_quotient(re, divisor),
                        mb_zdivisor_quotient(cancels ? 0 * cross : im, divisor));
#else
    return mb_zdivisor_quotient(a * divisor.scale, divisor);
#endif
}
