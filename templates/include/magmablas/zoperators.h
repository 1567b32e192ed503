/* C++ operators for one precision. Part of magma_operators.h.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

MAGMA_INLINE magma_zreal_t real(magmaDoubleComplex a)
{
    return MAGMA_Z_REAL(a);
}

MAGMA_INLINE magma_zreal_t imag(magmaDoubleComplex a)
{
    (void)a;
    return MAGMA_Z_IMAG(a);
}

MAGMA_INLINE magmaDoubleComplex conj(magmaDoubleComplex a)
{
    return MAGMA_Z_CONJ(a);
}

MAGMA_INLINE magma_zreal_t abs1(magmaDoubleComplex a)
{
    return MAGMA_Z_ABS1(a);
}

#if MAGMA_Z_IS_COMPLEX

MAGMA_INLINE magma_zreal_t fabs(magmaDoubleComplex a)
{
    return MAGMA_Z_ABS(a);
}

MAGMA_INLINE magmaDoubleComplex operator-(magmaDoubleComplex a)
{
    return MAGMA_Z_NEGATE(a);
}

MAGMA_INLINE magmaDoubleComplex operator+(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return MAGMA_Z_ADD(a, b);
}

MAGMA_INLINE magmaDoubleComplex operator+(magmaDoubleComplex a, magma_zreal_t b)
{
    return MAGMA_Z_MAKE(a.x + b, a.y);
}

MAGMA_INLINE magmaDoubleComplex operator+(magma_zreal_t a, magmaDoubleComplex b)
{
    return b + a;
}

template <class T>
MAGMA_INLINE magmaDoubleComplex &operator+=(magmaDoubleComplex &a, T b)
{
    return a = a + b;
}

MAGMA_INLINE magmaDoubleComplex operator-(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return MAGMA_Z_SUB(a, b);
}

MAGMA_INLINE magmaDoubleComplex operator-(magmaDoubleComplex a, magma_zreal_t b)
{
    return MAGMA_Z_MAKE(a.x - b, a.y);
}

MAGMA_INLINE magmaDoubleComplex operator-(magma_zreal_t a, magmaDoubleComplex b)
{
    return MAGMA_Z_MAKE(a - b.x, -b.y);
}

template <class T>
MAGMA_INLINE magmaDoubleComplex &operator-=(magmaDoubleComplex &a, T b)
{
    return a = a - b;
}

MAGMA_INLINE magmaDoubleComplex operator*(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return MAGMA_Z_MUL(a, b);
}

MAGMA_INLINE magmaDoubleComplex operator*(magmaDoubleComplex a, magma_zreal_t b)
{
    return MAGMA_Z_MAKE(a.x * b, a.y * b);
}

MAGMA_INLINE magmaDoubleComplex operator*(magma_zreal_t a, magmaDoubleComplex b)
{
    return b * a;
}

template <class T>
MAGMA_INLINE magmaDoubleComplex &operator*=(magmaDoubleComplex &a, T b)
{
    return a = a * b;
}

MAGMA_INLINE magmaDoubleComplex operator/(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return MAGMA_Z_DIV(a, b);
}

MAGMA_INLINE magmaDoubleComplex operator/(magmaDoubleComplex a, magma_zreal_t b)
{
    return MAGMA_Z_MAKE(a.x / b, a.y / b);
}

MAGMA_INLINE magmaDoubleComplex operator/(magma_zreal_t a, magmaDoubleComplex b)
{
    return MAGMA_Z_MAKE(a, 0) / b;
}

template <class T>
MAGMA_INLINE magmaDoubleComplex &operator/=(magmaDoubleComplex &a, T b)
{
    return a = a / b;
}

MAGMA_INLINE bool operator==(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return MAGMA_Z_EQUAL(a, b);
}

MAGMA_INLINE bool operator==(magmaDoubleComplex a, magma_zreal_t b)
{
    return a.x == b && a.y == 0;
}

MAGMA_INLINE bool operator==(magma_zreal_t a, magmaDoubleComplex b)
{
    return b == a;
}

MAGMA_INLINE bool operator!=(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return !(a == b);
}

MAGMA_INLINE bool operator!=(magmaDoubleComplex a, magma_zreal_t b)
{
    return !(a == b);
}

MAGMA_INLINE bool operator!=(magma_zreal_t a, magmaDoubleComplex b)
{
    return !(a == b);
}

#endif
