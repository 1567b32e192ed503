/* Numbers that neither overflow nor underflow: a fraction near 1, or 0, times a power of two.
 * Their arithmetic rounds as usual, and is slow.
 * @precisions normal z -> s d c */
#pragma once

#include "common/zscaled.h"
#include "index.h"

typedef struct {
    magmaDoubleComplex fraction;
    int64_t exponent;
} mb_zunbounded;

/* a times 2^exponent. */
MAGMA_INLINE mb_zunbounded mb_zunbounded_of(magmaDoubleComplex a, int64_t exponent)
{
    const int own = magma_zscalar_exponent(a);
    const mb_zunbounded x = {magma_zscalar_ldexp(a, -own), exponent + own};
    return x;
}

/* x over 2^exponent, as an ordinary number. */
MAGMA_INLINE magmaDoubleComplex mb_zunbounded_value(mb_zunbounded x, int64_t exponent)
{
    enum { OUT_OF_RANGE = 4096 };
    return magma_zscalar_ldexp(
        x.fraction, (int)mb_max(-OUT_OF_RANGE, mb_min(x.exponent - exponent, OUT_OF_RANGE)));
}

MAGMA_INLINE bool mb_zunbounded_is_zero(mb_zunbounded x)
{
    return MAGMA_Z_EQUAL(x.fraction, MAGMA_Z_ZERO);
}

MAGMA_INLINE mb_zunbounded mb_zunbounded_times(mb_zunbounded a, mb_zunbounded b)
{
    return mb_zunbounded_of(MAGMA_Z_MUL(a.fraction, b.fraction), a.exponent + b.exponent);
}

MAGMA_INLINE mb_zunbounded mb_zunbounded_over(mb_zunbounded a, mb_zunbounded b)
{
    return mb_zunbounded_of(MAGMA_Z_DIV(a.fraction, b.fraction), a.exponent - b.exponent);
}

MAGMA_INLINE mb_zunbounded mb_zunbounded_minus(mb_zunbounded a, mb_zunbounded b)
{
    const int64_t top = mb_zunbounded_is_zero(a)   ? b.exponent
                        : mb_zunbounded_is_zero(b) ? a.exponent
                                                   : mb_max(a.exponent, b.exponent);
    return mb_zunbounded_of(MAGMA_Z_SUB(mb_zunbounded_value(a, top), mb_zunbounded_value(b, top)),
                            top);
}
