/* The scalar arithmetic of this family, for both back ends. Its matrices have been scaled, so no
 * square of an element overflows.
 * @precisions normal z -> s d c */
#pragma once

#include <float.h>

#include "common/znonzero.h"
#include "item_threads.h"
#include "spectral/zscaling.h"

#define MB_AT(A, i, j) ((A).data[(i) + (j) * (A).ld])
/* Its products with numbers down to an ulp of 1 do not underflow. */
#define MB_SCHUR_TINY (DBL_MIN / DBL_EPSILON)

MB_GROUP_CODE magmaDoubleComplex mb_zschur_times(magma_zreal_t factor, magmaDoubleComplex a)
{
    return MAGMA_Z_MAKE(factor * MAGMA_Z_REAL(a), factor * MAGMA_Z_IMAG(a));
}

/* sum + a b */
MB_GROUP_CODE magmaDoubleComplex mb_zschur_plus(magmaDoubleComplex sum, magmaDoubleComplex a,
                                                magmaDoubleComplex b)
{
    return MAGMA_Z_ADD(sum, MAGMA_Z_MUL(a, b));
}

MB_GROUP_CODE magmaDoubleComplex mb_zschur_minus(magmaDoubleComplex sum, magmaDoubleComplex a,
                                                 magmaDoubleComplex b)
{
    return MAGMA_Z_SUB(sum, MAGMA_Z_MUL(a, b));
}

MB_GROUP_CODE magma_zreal_t mb_zschur_square(magmaDoubleComplex a)
{
    return MAGMA_Z_REAL(MAGMA_Z_MUL(a, MAGMA_Z_CONJ(a)));
}

/* a / b, where b and its inverse are normal numbers. A GPU's own division has a slow branch, which
 * it takes for a = 0 too. */
MB_GROUP_CODE magma_zreal_t mb_zschur_quotient(magma_zreal_t a, magma_zreal_t b)
{
#ifdef __cplusplus
    const magma_zreal_t inverse = quick_reciprocal(b), near = a * inverse;
    return fma(fma(-near, b, a), inverse, near);
#else
    return a / b;
#endif
}

/* x^H y, or else x^T y. It is summed in parts, since the roundings of equal terms add up. */
MB_GROUP_CODE magmaDoubleComplex mb_zschur_dot(int m, bool conjugates, const mb_zelement *x,
                                               int64_t incx, const mb_zelement *y)
{
    enum { PART = 8 };
    magmaDoubleComplex sum = MAGMA_Z_ZERO;
    for (int end = m; end > 0; end -= PART) {
        magmaDoubleComplex part = MAGMA_Z_ZERO;
        for (int i = end - 1; i >= mb_larger_int(end - PART, 0); i--)
            part = mb_zschur_plus(part, conjugates ? MAGMA_Z_CONJ(x[i * incx]) : x[i * incx], y[i]);
        sum = MAGMA_Z_ADD(sum, part);
    }
    return sum;
}

/* Q^H (alpha, x) = (beta, 0) for Q = I - tau (1, v) (1, v)^H. Q is I if x is zero. */
typedef struct {
    magmaDoubleComplex tau, beta, factor;
    magma_zreal_t scale;
} mb_zschur_reflector;

/* The element of v for one of x. */
MB_GROUP_CODE magmaDoubleComplex mb_zschur_reflected(mb_zschur_reflector Q, magmaDoubleComplex x)
{
    return MAGMA_Z_MUL(mb_zschur_times(Q.scale, x), Q.factor);
}

/* Below these squares, a vector is scaled for its reflector. */
#define MB_SCHUR_SAFE_SQUARES (MB_SCHUR_TINY / DBL_EPSILON)

/* `squares` includes alpha's. */
MB_GROUP_CODE mb_zschur_reflector mb_zschur_plain_reflector(magmaDoubleComplex alpha,
                                                            magma_zreal_t squares)
{
    const magma_zreal_t norm = sqrt(squares), beta = MAGMA_Z_REAL(alpha) < 0 ? norm : -norm;
    const magmaDoubleComplex pivot = MAGMA_Z_SUB(alpha, MAGMA_Z_MAKE(beta, 0));
    const mb_zschur_reflector Q = {
        MAGMA_Z_MAKE(mb_zschur_quotient(-MAGMA_Z_REAL(pivot), beta),
                     mb_zschur_quotient(-MAGMA_Z_IMAG(pivot), beta)),
        MAGMA_Z_MAKE(beta, 0),
        MAGMA_Z_IS_COMPLEX
            ? mb_zschur_times(mb_zschur_quotient(1, mb_zschur_square(pivot)), MAGMA_Z_CONJ(pivot))
            : MAGMA_Z_MAKE(mb_zschur_quotient(1, MAGMA_Z_REAL(pivot)), 0),
        1};
    return Q;
}

/* The sum of x's squares, and of those of a multiple in which none underflows. */
typedef struct {
    magma_zreal_t plain, scaled;
} mb_zschur_squares;

#define MB_SCHUR_POWER (DBL_MAX_EXP / 4 * 3)

MB_GROUP_CODE void mb_zschur_add_square(mb_zschur_squares *sums, magmaDoubleComplex x)
{
    sums->plain += mb_zschur_square(x);
    sums->scaled += mb_zschur_square(mb_zschur_times(mb_zscaling_power_of_two(MB_SCHUR_POWER), x));
}

MB_GROUP_CODE mb_zschur_reflector mb_zschur_reflector_for(magmaDoubleComplex alpha,
                                                          mb_zschur_squares sums)
{
    mb_zschur_reflector Q = {MAGMA_Z_ZERO, alpha, MAGMA_Z_ZERO, 1};
    if (sums.scaled == 0)
        return Q;
    mb_zschur_add_square(&sums, alpha);
    const int power = sums.plain < MB_SCHUR_SAFE_SQUARES ? MB_SCHUR_POWER : 0;
    const magma_zreal_t scale = mb_zscaling_power_of_two(power);
    Q = mb_zschur_plain_reflector(mb_zschur_times(scale, alpha), power ? sums.scaled : sums.plain);
    Q.beta = mb_zschur_times(mb_zscaling_power_of_two(-power), Q.beta);
    Q.scale = scale;
    return Q;
}

/* Of the vector (alpha, x) with m elements in all. */
MB_GROUP_CODE mb_zschur_reflector mb_zschur_reflector_of(const mb_zelement *vector, int m)
{
    mb_zschur_squares sums = {0, 0};
    for (int i = 1; i < m; i++)
        mb_zschur_add_square(&sums, vector[i]);
    return mb_zschur_reflector_for(vector[0], sums);
}

/* A matrix of order 2. */
typedef struct {
    magmaDoubleComplex a, b, c, d; /* by rows */
} mb_zschur_block;

MB_GROUP_CODE mb_zschur_block mb_zschur_block_at(mb_zmatrix H, int k)
{
    const mb_zschur_block B = {MB_AT(H, k, k), MB_AT(H, k, k + 1), MB_AT(H, k + 1, k),
                               MB_AT(H, k + 1, k + 1)};
    return B;
}

/* Its Schur form, and the direction (x, y) of its first Schur vector. A triangular form's b is not
 * given, and its d is the eigenvalue that is nearer to the block's own d. */
typedef struct {
    mb_zschur_block T;
    magmaDoubleComplex x, y;
} mb_zschur_split;

/* The square root that does not cancel in a sum with p. */
MB_GROUP_CODE magmaDoubleComplex mb_zschur_root(magmaDoubleComplex a, magmaDoubleComplex p)
{
#if MAGMA_Z_IS_COMPLEX
    const magma_zreal_t large = sqrt((hypot(a.x, a.y) + fabs(a.x)) / 2),
                        small = large > 0 ? a.y / (2 * large) : 0;
    const magmaDoubleComplex root =
        a.x < 0 ? MAGMA_Z_MAKE(small, large) : MAGMA_Z_MAKE(large, small);
    return root.x * p.x + root.y * p.y < 0 ? MAGMA_Z_NEGATE(root) : root;
#else
    return p < 0 ? -sqrt(a) : sqrt(a);
#endif
}

/* For a c that is not zero. The block is its mean eigenvalue plus (p, b; c, -p), whose eigenvalues
 * are the roots of p^2 + b c. */
MB_GROUP_CODE mb_zschur_split mb_zschur_split_of(mb_zschur_block B)
{
    const magmaDoubleComplex gap = MAGMA_Z_SUB(B.a, B.d);
    const int size = mb_zscaling_size(
        MAGMA_Z_MAKE(MAGMA_Z_ABS1(gap) + MAGMA_Z_ABS1(B.b) + MAGMA_Z_ABS1(B.c) + DBL_MIN, 0), true);
    const magma_zreal_t down = mb_zscaling_power_of_two(-size), up = mb_zscaling_power_of_two(size);
    const magmaDoubleComplex p = mb_zschur_times(down / 2, gap), b = mb_zschur_times(down, B.b),
                             c = mb_zschur_times(down, B.c), bc = MAGMA_Z_MUL(b, c),
                             square = mb_zschur_plus(bc, p, p);
#if !MAGMA_Z_IS_COMPLEX
    if (square < 0) {
        /* A rotation makes the symmetric part's diagonal zero, and keeps the skew part. The product
         * of the new b and c is still `square`. */
        const magma_zreal_t mean = (b + c) / 2, skew = (b - c) / 2;
        const bool turns = magma_zscalar_abs_part(p) > DBL_EPSILON * DBL_EPSILON;
        const magma_zreal_t radius = turns ? mb_zschur_root(p * p + mean * mean, mean) : mean;
        const bool is_b_larger = (radius < 0) == (skew < 0);
        const magma_zreal_t large = is_b_larger ? radius + skew : radius - skew,
                            small = mb_znonzero(square / large * up, -large),
                            middle = B.d + gap / 2;
        const mb_zschur_split pair = {
            {middle, is_b_larger ? large * up : small, is_b_larger ? small : large * up, middle},
            turns ? radius + mean : 1,
            turns ? -p : 0};
        return pair;
    }
#endif
    const magmaDoubleComplex far = MAGMA_Z_ADD(p, mb_zschur_root(square, p)),
                             near = MAGMA_Z_ABS1(far) > 0 ? MAGMA_Z_DIV(bc, far) : far;
    const mb_zschur_split triangle = {{MAGMA_Z_ADD(B.d, mb_zschur_times(up, far)), MAGMA_Z_ZERO,
                                       MAGMA_Z_ZERO, MAGMA_Z_SUB(B.d, mb_zschur_times(up, near))},
                                      far,
                                      c};
    return triangle;
}
