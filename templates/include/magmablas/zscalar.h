/* Arithmetic that is spelled the same for real and complex scalars. Part of magma_types.h.
 * ABS1 is |re| + |im|.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

#if MAGMA_Z_IS_COMPLEX

MAGMA_INLINE magmaDoubleComplex magma_zscalar_make(magma_zreal_t re, magma_zreal_t im)
{
    const magmaDoubleComplex z = {re, im};
    return z;
}

MAGMA_INLINE magmaDoubleComplex magma_zscalar_mul(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return magma_zscalar_make(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

#define MAGMA_Z_MAKE(re, im) magma_zscalar_make((magma_zreal_t)(re), (magma_zreal_t)(im))
#define MAGMA_Z_REAL(a) ((a).x)
#define MAGMA_Z_IMAG(a) ((a).y)
#define MAGMA_Z_MUL(a, b) magma_zscalar_mul(a, b)
#define MAGMA_Z_DIV(a, b) magma_zscalar_div(a, b)

#else

#define MAGMA_Z_MAKE(re, im) ((magma_zreal_t)(re))
#define MAGMA_Z_REAL(a) (a)
#define MAGMA_Z_IMAG(a) ((magma_zreal_t)0)
#define MAGMA_Z_MUL(a, b) ((a) * (b))
#define MAGMA_Z_DIV(a, b) ((a) / (b))

#endif

MAGMA_INLINE magmaDoubleComplex magma_zscalar_add(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return MAGMA_Z_MAKE(MAGMA_Z_REAL(a) + MAGMA_Z_REAL(b), MAGMA_Z_IMAG(a) + MAGMA_Z_IMAG(b));
}

MAGMA_INLINE magmaDoubleComplex magma_zscalar_sub(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return MAGMA_Z_MAKE(MAGMA_Z_REAL(a) - MAGMA_Z_REAL(b), MAGMA_Z_IMAG(a) - MAGMA_Z_IMAG(b));
}

MAGMA_INLINE magmaDoubleComplex magma_zscalar_negate(magmaDoubleComplex a)
{
    return MAGMA_Z_MAKE(-MAGMA_Z_REAL(a), -MAGMA_Z_IMAG(a));
}

MAGMA_INLINE magmaDoubleComplex magma_zscalar_conj(magmaDoubleComplex a)
{
    return MAGMA_Z_MAKE(MAGMA_Z_REAL(a), -MAGMA_Z_IMAG(a));
}

/* a 2^power */
MAGMA_INLINE magmaDoubleComplex magma_zscalar_ldexp(magmaDoubleComplex a, int power)
{
    return MAGMA_Z_MAKE(ldexp((double)MAGMA_Z_REAL(a), power),
                        ldexp((double)MAGMA_Z_IMAG(a), power));
}

/* Of the larger part, or 0 if that is zero or not finite. */
MAGMA_INLINE int magma_zscalar_exponent(magmaDoubleComplex a)
{
    const double size = fmax(fabs((double)MAGMA_Z_REAL(a)), fabs((double)MAGMA_Z_IMAG(a)));
    return size > 0 && size < HUGE_VAL ? ilogb(size) : 0;
}

#if MAGMA_Z_IS_COMPLEX
/* Smith's method, on numbers that are first brought near 1. a / a is exactly 1. */
MAGMA_INLINE magmaDoubleComplex magma_zscalar_div(magmaDoubleComplex a, magmaDoubleComplex b)
{
    const int above = magma_zscalar_exponent(a), below = magma_zscalar_exponent(b);
    a = magma_zscalar_ldexp(a, -above);
    b = magma_zscalar_ldexp(b, -below);
    if (fabs((double)b.x) < fabs((double)b.y)) {
        a = magma_zscalar_make(a.y, -a.x);
        b = magma_zscalar_make(b.y, -b.x);
    }
    const magma_zreal_t ratio = b.y / b.x, d = b.x + b.y * ratio;
    const magmaDoubleComplex quotient =
        a.x == b.x && a.y == b.y
            ? magma_zscalar_make(d / d, 0)
            : magma_zscalar_make((a.x + a.y * ratio) / d, (a.y - a.x * ratio) / d);
    return magma_zscalar_ldexp(quotient, above - below);
}
#endif

MAGMA_INLINE magma_zreal_t magma_zscalar_abs(magmaDoubleComplex a)
{
    return (magma_zreal_t)hypot((double)MAGMA_Z_REAL(a), (double)MAGMA_Z_IMAG(a));
}

/* In a kernel, a float would take longer by way of double. */
MAGMA_INLINE magma_zreal_t magma_zscalar_abs_part(magma_zreal_t a)
{
    return sizeof a == sizeof(float) ? fabsf((float)a) : (magma_zreal_t)fabs((double)a);
}

MAGMA_INLINE magma_zreal_t magma_zscalar_abs1(magmaDoubleComplex a)
{
    const magma_zreal_t re = magma_zscalar_abs_part(MAGMA_Z_REAL(a));
    return MAGMA_Z_IS_COMPLEX ? re + magma_zscalar_abs_part(MAGMA_Z_IMAG(a)) : re;
}

MAGMA_INLINE int magma_zscalar_equal(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return MAGMA_Z_REAL(a) == MAGMA_Z_REAL(b) && MAGMA_Z_IMAG(a) == MAGMA_Z_IMAG(b);
}

#define MAGMA_Z_ADD(a, b) magma_zscalar_add(a, b)
#define MAGMA_Z_SUB(a, b) magma_zscalar_sub(a, b)
#define MAGMA_Z_NEGATE(a) magma_zscalar_negate(a)
#define MAGMA_Z_CONJ(a) magma_zscalar_conj(a)
#define MAGMA_Z_ABS(a) magma_zscalar_abs(a)
#define MAGMA_Z_ABS1(a) magma_zscalar_abs1(a)
#define MAGMA_Z_EQUAL(a, b) magma_zscalar_equal(a, b)

#define MAGMA_Z_ZERO MAGMA_Z_MAKE(0, 0)
#define MAGMA_Z_ONE MAGMA_Z_MAKE(1, 0)
#define MAGMA_Z_HALF MAGMA_Z_MAKE(0.5, 0)
#define MAGMA_Z_NEG_ONE MAGMA_Z_MAKE(-1, 0)
#define MAGMA_Z_NEG_HALF MAGMA_Z_MAKE(-0.5, 0)

MAGMA_EXTERN const magmaDoubleComplex MAGMA_Z_NAN;
MAGMA_EXTERN const magmaDoubleComplex MAGMA_Z_INF;
