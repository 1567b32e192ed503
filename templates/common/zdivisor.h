/* Dividing many numbers by one, of any size, on the host and in kernels.
 * @precisions normal z -> s d c */
#pragma once

#include <stdbool.h>

#include "common/zscaled.h"

/* The reciprocal of a subnormal number overflows, and a complex one's needs its square. So both
 * sides are first brought near 1 by a power of two. */
typedef struct {
    magma_zreal_t scale;
    magmaDoubleComplex reciprocal;
} mb_zdivisor;

MAGMA_INLINE magmaDoubleComplex mb_zdivisor_reciprocal(magmaDoubleComplex a)
{
#if MAGMA_Z_IS_COMPLEX
    const magma_zreal_t inverse = 1 / (a.x * a.x + a.y * a.y);
    return MAGMA_Z_MAKE(a.x * inverse, -a.y * inverse);
#else
    return 1 / a;
#endif
}

/* The usual reciprocal does not wait for the tests of the size. */
MAGMA_INLINE mb_zdivisor mb_zdivisor_of(magmaDoubleComplex a, bool zero_gives_zero)
{
    const bool is_double = sizeof(magma_zreal_t) == sizeof(double);
    const magma_zreal_t limit = (magma_zreal_t)(is_double ? 0x1p500 : 0x1p50),
                        step = (magma_zreal_t)(is_double ? 0x1p600 : 0x1p90),
                        size = MAGMA_Z_ABS1(a);
    mb_zdivisor divisor = {1, mb_zdivisor_reciprocal(a)};
    if (__builtin_expect(size > limit || size < 1 / limit, false)) {
        divisor.scale = size > limit ? 1 / step : step;
        divisor.reciprocal =
            zero_gives_zero && size == 0
                ? MAGMA_Z_ZERO
                : mb_zdivisor_reciprocal(mb_zscaled(MAGMA_Z_MAKE(divisor.scale, 0), a));
    }
    return divisor;
}

/* Division by zero gives infinity or NaN. */
MAGMA_INLINE mb_zdivisor mb_zdivisor_exact(magmaDoubleComplex a)
{
    return mb_zdivisor_of(a, false);
}

/* The column of a zero pivot is zero, and stays so. */
MAGMA_INLINE mb_zdivisor mb_zdivisor_of_pivot(magmaDoubleComplex a)
{
    return mb_zdivisor_of(a, true);
}

MAGMA_INLINE magmaDoubleComplex mb_zdivisor_apply(magmaDoubleComplex a, mb_zdivisor divisor)
{
    return MAGMA_Z_MUL(mb_zscaled(MAGMA_Z_MAKE(divisor.scale, 0), a), divisor.reciprocal);
}
