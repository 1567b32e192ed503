/* Dividing by a pivot, on the host and in kernels.
 * @precisions normal z -> s d c */
#pragma once

#include <stdbool.h>

#include "common/zscaled.h"

/* The reciprocal of a subnormal pivot overflows, and a complex one's needs its square. So both
 * sides are first brought near 1 by a power of two. */
typedef struct {
    magma_zreal_t scale;
    magmaDoubleComplex reciprocal; /* 0 for a zero pivot, whose column is zero */
} mb_zgetf2_divisor;

MAGMA_INLINE magmaDoubleComplex mb_zgetf2_reciprocal(magmaDoubleComplex a)
{
#if MAGMA_Z_IS_COMPLEX
    const magma_zreal_t inverse = 1 / (a.x * a.x + a.y * a.y);
    return MAGMA_Z_MAKE(a.x * inverse, -a.y * inverse);
#else
    return 1 / a;
#endif
}

/* The usual reciprocal does not wait for the tests of the size. */
MAGMA_INLINE mb_zgetf2_divisor mb_zgetf2_divisor_of(magmaDoubleComplex pivot)
{
    const bool is_double = sizeof(magma_zreal_t) == sizeof(double);
    const magma_zreal_t limit = (magma_zreal_t)(is_double ? 0x1p500 : 0x1p50),
                        step = (magma_zreal_t)(is_double ? 0x1p600 : 0x1p90),
                        size = MAGMA_Z_ABS1(pivot);
    mb_zgetf2_divisor divisor = {1, mb_zgetf2_reciprocal(pivot)};
    if (__builtin_expect(size > limit || size < 1 / limit, false)) {
        divisor.scale = size > limit ? 1 / step : step;
        divisor.reciprocal =
            size == 0 ? MAGMA_Z_ZERO
                      : mb_zgetf2_reciprocal(mb_zscaled(MAGMA_Z_MAKE(divisor.scale, 0), pivot));
    }
    return divisor;
}

MAGMA_INLINE magmaDoubleComplex mb_zgetf2_divide(magmaDoubleComplex a, mb_zgetf2_divisor divisor)
{
    return MAGMA_Z_MUL(mb_zscaled(MAGMA_Z_MAKE(divisor.scale, 0), a), divisor.reciprocal);
}
