/* An eigenvector, which is complex also in s and d. One thread works on it, on either back end.
 * @precisions normal z -> s d c */
#pragma once

#include "schur/zgebal.h"

typedef struct {
    magma_zreal_t re, im;
} mb_zgeev_number;

MB_GROUP_CODE mb_zgeev_number mb_zgeev_make(magma_zreal_t re, magma_zreal_t im)
{
    const mb_zgeev_number a = {re, im};
    return a;
}

MB_GROUP_CODE mb_zgeev_number mb_zgeev_widen(magmaDoubleComplex a)
{
    return mb_zgeev_make(MAGMA_Z_REAL(a), MAGMA_Z_IMAG(a));
}

MB_GROUP_CODE magma_zreal_t mb_zgeev_size(mb_zgeev_number a)
{
    return magma_zscalar_abs_part(a.re) + magma_zscalar_abs_part(a.im);
}

/* That of a 2^power. */
MB_GROUP_CODE int mb_zgeev_exponent(mb_zgeev_number a, int power)
{
    return mb_zgebal_size(MAGMA_Z_MAKE(mb_zgeev_size(a), 0), power);
}

MB_GROUP_CODE magma_zreal_t mb_zgeev_square(mb_zgeev_number a)
{
    return a.re * a.re + a.im * a.im;
}

MB_GROUP_CODE mb_zgeev_number mb_zgeev_minus(mb_zgeev_number a, mb_zgeev_number b)
{
    return mb_zgeev_make(a.re - b.re, a.im - b.im);
}

MB_GROUP_CODE mb_zgeev_number mb_zgeev_times(mb_zgeev_number a, mb_zgeev_number b)
{
    return mb_zgeev_make(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

MB_GROUP_CODE mb_zgeev_number mb_zgeev_scaled(magma_zreal_t factor, mb_zgeev_number a)
{
    return mb_zgeev_make(factor * a.re, factor * a.im);
}

MB_GROUP_CODE mb_zgeev_number mb_zgeev_ldexp(mb_zgeev_number a, int power)
{
    return power ? mb_zgeev_make(ldexp(a.re, power), ldexp(a.im, power)) : a;
}

/* For a b whose size is a normal number. */
MB_GROUP_CODE mb_zgeev_number mb_zgeev_over(mb_zgeev_number a, mb_zgeev_number b)
{
    if (b.im == 0)
        return mb_zgeev_make(mb_zschur_quotient(a.re, b.re), mb_zschur_quotient(a.im, b.re));
    const magma_zreal_t scale = 1 / mb_zgeev_size(b);
    b = mb_zgeev_scaled(scale, mb_zgeev_make(b.re, -b.im));
    return mb_zgeev_times(a, mb_zgeev_scaled(scale / mb_zgeev_square(b), b));
}

/* In s and d, the first vector of a complex pair has its imaginary parts in the next column. */
typedef struct {
    mb_zelement *data;
    int64_t to_imaginary; /* or 0 */
    int n;
} mb_zgeev_vector;

MB_GROUP_CODE mb_zgeev_number mb_zgeev_get(mb_zgeev_vector x, int i)
{
    return !MAGMA_Z_IS_COMPLEX && x.to_imaginary
               ? mb_zgeev_make(MAGMA_Z_REAL(x.data[i]), MAGMA_Z_REAL(x.data[i + x.to_imaginary]))
               : mb_zgeev_widen(x.data[i]);
}

MB_GROUP_CODE void mb_zgeev_set(mb_zgeev_vector x, int i, mb_zgeev_number a)
{
    x.data[i] = MAGMA_Z_MAKE(a.re, a.im);
    if (!MAGMA_Z_IS_COMPLEX && x.to_imaginary)
        x.data[i + x.to_imaginary] = MAGMA_Z_MAKE(a.im, 0);
}

/* Eigenvalue j of the scaled B. A left vector is a right one of the adjoint, for the conjugate. */
MB_GROUP_CODE mb_zgeev_number mb_zgeev_value(const mb_zschur *s, int side, int j)
{
    const magmaDoubleComplex w = s->args.w[0].data[j];
    const magma_zreal_t im =
        MAGMA_Z_IS_COMPLEX ? MAGMA_Z_IMAG(w) : MAGMA_Z_REAL(s->args.w[1].data[j]);
    return mb_zgeev_make(MAGMA_Z_REAL(w), side == MB_LEFT ? -im : im);
}

/* The second of a pair has none of its own. */
MB_GROUP_CODE bool mb_zgeev_has_vector(const mb_zschur *s, int j)
{
    return MAGMA_Z_IS_COMPLEX || mb_zgeev_value(s, MB_RIGHT, j).im >= 0;
}

/* The place of vector j in X. */
MB_GROUP_CODE mb_zgeev_vector mb_zgeev_vector_of(const mb_zschur *s, mb_zmatrix X, int j)
{
    const bool is_pair = !MAGMA_Z_IS_COMPLEX && mb_zgeev_value(s, MB_RIGHT, j).im > 0;
    const mb_zgeev_vector x = {&MB_AT(X, 0, j), is_pair ? X.ld : 0, (int)X.m};
    return x;
}

MB_GROUP_CODE mb_zmatrix mb_zgeev_vectors(const mb_zschur *s, int side)
{
    return side == MB_LEFT ? s->args.V[MB_LEFT] : s->args.V[MB_RIGHT];
}

/* To norm 1, with the largest element real. Its square must be far from both ends of the range. The
 * sum is compensated, since the roundings of equal squares add up. */
MB_GROUP_CODE void mb_zgeev_normalize(mb_zgeev_vector x)
{
    magma_zreal_t sum = 0, lost = 0, largest = 0;
    int at = 0;
    for (int i = 0; i < x.n; i++) {
        const magma_zreal_t square = mb_zgeev_square(mb_zgeev_get(x, i)), term = square + lost,
                            next = sum + term;
        lost = term - (next - sum);
        sum = next;
        at = square > largest ? i : at;
        largest = mb_larger(square, largest);
    }
    const magma_zreal_t norm = sqrt(sum), size = sqrt(largest);
    const mb_zgeev_number pivot = mb_zgeev_get(x, at),
                          factor = mb_zgeev_scaled(1 / (norm * size),
                                                   mb_zgeev_make(pivot.re, -pivot.im));
    for (int i = 0; i < x.n; i++)
        mb_zgeev_set(x, i,
                     i == at ? mb_zgeev_make(size / norm, 0)
                             : mb_zgeev_times(mb_zgeev_get(x, i), factor));
}

/* Makes vector j of A from that of B, which is in H. */
MB_GROUP_CODE void mb_zgeev_unbalance(const mb_zschur *s, int side, int j)
{
    const int *order = mb_zgebal_order(s), *powers = mb_zgebal_powers(s);
    const int sign = side == MB_LEFT ? -1 : 1;
    const mb_zgeev_vector y = mb_zgeev_vector_of(s, s->H, j),
                          x = mb_zgeev_vector_of(s, mb_zgeev_vectors(s, side), j);
    const bool is_scaled = s->summary->is_scaled;
    int largest = is_scaled ? MB_GEBAL_NONE : sign * powers[0];
    for (int i = 0; is_scaled && i < x.n; i++)
        largest = mb_larger_int(largest, mb_zgeev_exponent(mb_zgeev_get(y, i), sign * powers[i]));
    for (int i = 0; i < x.n; i++)
        mb_zgeev_set(x, order[i], mb_zgeev_ldexp(mb_zgeev_get(y, i), sign * powers[i] - largest));
    mb_zgeev_normalize(x);
}

/* Returns whether vector j is spoiled, given the plain A in Z and its product with the vectors in
 * H. If so, each row with a large residual is solved for its own element. That converges fast,
 * since an element is tiny where the matrix hardly ties it to the others. */
MB_GROUP_CODE bool mb_zgeev_correct(const mb_zschur *s, int side, int j)
{
    const mb_zgeev_vector product = mb_zgeev_vector_of(s, s->H, j),
                          x = mb_zgeev_vector_of(s, mb_zgeev_vectors(s, side), j);
    const mb_zgeev_number value = mb_zgeev_ldexp(mb_zgeev_value(s, side, j),
                                                 s->summary->exponent - s->summary->plain_exponent);
    const magma_zreal_t allowed = s->summary->tolerance * s->summary->tolerance;
    magma_zreal_t squares = 0;
    for (int i = 0; i < x.n; i++) {
        const mb_zgeev_number residual =
            mb_zgeev_minus(mb_zgeev_get(product, i), mb_zgeev_times(value, mb_zgeev_get(x, i)));
        mb_zgeev_set(product, i, residual);
        squares += mb_zgeev_square(residual);
    }
    if (squares <= allowed)
        return false;
    for (int i = 0; i < x.n; i++) {
        const magmaDoubleComplex own = MB_AT(s->Z, i, i);
        const mb_zgeev_number residual = mb_zgeev_get(product, i),
                              pivot = mb_zgeev_minus(
                                  mb_zgeev_widen(side == MB_LEFT ? MAGMA_Z_CONJ(own) : own), value);
        if (mb_zgeev_square(residual) * (magma_zreal_t)x.n > allowed &&
            mb_zgeev_size(residual) < 4 * mb_zgeev_size(pivot))
            mb_zgeev_set(x, i, mb_zgeev_minus(mb_zgeev_get(x, i), mb_zgeev_over(residual, pivot)));
    }
    mb_zgeev_normalize(x);
    return true;
}
