/* What an operand's elements are before a call.
 *
 * The contents are a function of the position, so either back end fills and verifies its own
 * memory, and a reference reads a matrix of any size without storing it. */
#pragma once

#include <string.h>

#include "index.h"

typedef enum {
    FILL_RANDOM,
    FILL_ONES,
    FILL_NAN,
    /* Hard matrices for a factorization. */
    FILL_RANK3,      /* three columns, repeated */
    FILL_DEPENDENT,  /* columns that differ only in their last ten bits */
    FILL_ZEROS,      /* every third column is zero, the first included */
    FILL_TRIANGULAR, /* zero below the diagonal */
    FILL_GRADED,     /* rows and columns that span the whole precision */
    FILL_TINY,       /* elements just above underflow */
    FILL_SUBNORMAL,
    FILL_HUGE, /* column norms a few bits below overflow */
    /* And for an eigensolver. */
    FILL_DIAGONAL,
    FILL_TRIDIAGONAL,
    FILL_CLUSTERED, /* all eigenvalues but a few are within rounding errors of 1 or -1 */
    FILL_ZERO,
    FILL_IDENTITY,
    FILL_RANK1,     /* x x^H */
    FILL_LOWRANK,   /* a sum of five such terms */
    FILL_REPEATED,  /* dense, with the eigenvalues 1, 1/2, -1/2 and -1 */
    FILL_GEOMETRIC, /* dense, with eigenvalues of both signs that span the whole precision */
    FILL_SIGNS,     /* the same, with long runs of elements that differ only in their signs */
    FILL_PROJECTOR, /* I - ones / n */
    FILL_WILKINSON, /* Wilkinson's matrices of order 21, glued by the root of epsilon */
    FILL_LARGEST,   /* eigenvalues of both signs, around 3/4 of the largest number */
    FILL_KINDS
} fill_kind;

typedef struct {
    bool is_complex, is_double;
    bool is_integer; /* then is_double says that it has 64 bits */
} element_type;

#define IS_TYPE(T, U) __builtin_types_compatible_p(T, U)
#define ELEMENT_TYPE(T)                                                                            \
    {                                                                                              \
        IS_TYPE(T, magmaFloatComplex) || IS_TYPE(T, magmaDoubleComplex),                           \
            IS_TYPE(T, double) || IS_TYPE(T, magmaDoubleComplex) || IS_TYPE(T, long) ||            \
                IS_TYPE(T, long long),                                                             \
            IS_TYPE(T, magma_int_t)                                                                \
    }

typedef struct {
    double re, im;
} cell_value;

/* Householder vectors in the first columns or rows of an operand, laid out as for larft. */
typedef struct {
    magma_direct_t direct; /* 0 in any other operand */
    magma_storev_t storev;
    int64_t count;
    bool is_explicit; /* their ones and zeros are stored; otherwise NaN is */
    int shift;        /* 1 in a tridiagonal reduction, where the ones are beside the diagonal */
} reflector_layout;

typedef struct {
    element_type type;
    int exponent;        /* every element is multiplied by this power of two */
    int64_t rows, cols;  /* a vector is one row, */
    int64_t step;        /* and its increment is the step between columns */
    int64_t lead, cells; /* guard cells before the operand, and cells in all */
    magma_uplo_t part;
    bool real_diagonal, written;
    bool written_whole; /* outside its part, too */
    bool clean;         /* what is not read, within the matrix, is 0 instead of NaN */
    bool frozen;        /* this call must not change even a written operand */
    fill_kind fill;
    uint64_t seed;
    reflector_layout reflectors;
    const cell_value *values; /* if given, the elements, by columns */
    double shift;             /* is added to the diagonal, before any scaling */
} pattern;

MAGMA_INLINE size_t element_bytes(element_type type)
{
    return (type.is_double ? sizeof(double) : sizeof(float)) * (type.is_complex ? 2 : 1);
}

MAGMA_INLINE size_t element_words(element_type type)
{
    return element_bytes(type) / sizeof(uint32_t);
}

/* SplitMix64's output function. */
MAGMA_INLINE uint64_t scramble(uint64_t x)
{
    x *= 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

/* In [-1, 1), and exact in the type. */
MAGMA_INLINE double uniform(uint64_t bits, bool is_double)
{
    return is_double ? (double)((int64_t)bits >> 11) * 0x1p-52
                     : (double)((int64_t)bits >> 40) * 0x1p-23;
}

MAGMA_INLINE cell_value pattern_random(const pattern *p, int64_t i, int64_t j)
{
    const uint64_t bits = scramble(p->seed + (uint64_t)(i + j * p->rows));
    const cell_value value = {uniform(bits, p->type.is_double),
                              uniform(bits << 32 | bits >> 32, p->type.is_double)};
    return value;
}

MAGMA_INLINE int type_digits(element_type type)
{
    return type.is_double ? DBL_MANT_DIG : FLT_MANT_DIG;
}

/* For a normal result. Unlike ldexp, a compiler can take it out of a loop. */
MAGMA_INLINE double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* A power of two that brings the norm of `length` random elements near 1, and below 1.5. */
MAGMA_INLINE int unit_norm_exponent(int64_t length)
{
    const double real = (double)mb_max(1, length);
    uint64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return -((int)(bits >> (DBL_MANT_DIG - 1)) - DBL_MAX_EXP + 2) / 2;
}

MAGMA_INLINE int pattern_exponent(const pattern *p, int64_t i, int64_t j)
{
    const bool is_double = p->type.is_double;
    const int digits = type_digits(p->type), least = is_double ? DBL_MIN_EXP : FLT_MIN_EXP;
    switch (p->fill) {
    case FILL_GRADED:
        return -(int)(digits * i / p->rows +
                      digits * (p->part == MagmaFull ? p->cols - 1 - j : j) / p->cols);
    case FILL_TINY:
        return least + 4;
    case FILL_SUBNORMAL:
        return least - digits + 8;
    case FILL_HUGE:
    case FILL_LARGEST:
        return (is_double ? DBL_MAX_EXP : FLT_MAX_EXP) - 4 +
               unit_norm_exponent(p->rows > 1 ? p->rows : p->cols);
    default:
        return 0;
    }
}

/* value * 2^exponent, rounded to the type. */
MAGMA_INLINE cell_value pattern_scaled(const pattern *p, cell_value value, int exponent)
{
    const double half = power_of_two(exponent / 2), rest = power_of_two(exponent - exponent / 2);
    const double re = value.re * half * rest, im = value.im * half * rest;
    const cell_value scaled = {p->type.is_double ? re : (float)re,
                               p->type.is_double ? im : (float)im};
    return scaled;
}

/* A sum of terms x x^H. The factors have 24 bits, so their products are exact on any machine. */
MAGMA_INLINE cell_value pattern_low_rank(const pattern *p, int rank, int64_t i, int64_t j)
{
    cell_value sum = {0, 0};
    for (int term = 0; term < rank; term++) {
        const uint64_t x = scramble(p->seed + (uint64_t)(i * rank + term)),
                       y = scramble(p->seed + (uint64_t)(j * rank + term));
        const double x_re = uniform(x, false), x_im = p->type.is_complex * uniform(x << 32, false),
                     y_re = uniform(y, false), y_im = p->type.is_complex * uniform(y << 32, false);
        sum.re += x_re * y_re + x_im * y_im;
        sum.im += x_im * y_re - x_re * y_im;
    }
    return sum;
}

/* They come in pairs of opposite sign, and so add up to 0. */
MAGMA_INLINE double pattern_eigenvalue(const pattern *p, int64_t order, int64_t i)
{
    const int64_t pair = i / 2, exponent = p->fill == FILL_REPEATED
                                               ? pair % 2
                                               : 2 * pair * type_digits(p->type) / order;
    return (i ^ 1) < order ? (double)(i % 2 * 2 - 1) * power_of_two(-(int)exponent) : 0;
}

/* A random vector whose squares are equal within a pair, and add up to 4 over two pairs. */
MAGMA_INLINE double pattern_normal(const pattern *p, int64_t order, int64_t i)
{
    const double shift =
        (i | 3) < order && p->fill != FILL_SIGNS ? pattern_random(p, i / 4, -2).re : 0;
    return copysign(sqrt(i & 2 ? 1 - shift : 1 + shift), pattern_random(p, i, -1).re);
}

/* H D H, where D holds the eigenvalues and H reflects in that vector v. As v^T v is the order and
 * v^T D v is 0, no sum is needed. */
MAGMA_INLINE double pattern_with_spectrum(const pattern *p, int64_t i, int64_t j)
{
    const int64_t order = mb_max(p->rows, p->cols);
    const double d_i = pattern_eigenvalue(p, order, i), d_j = pattern_eigenvalue(p, order, j);
    const double outer = pattern_normal(p, order, i) * pattern_normal(p, order, j);
    return (i == j ? d_i : 0) - 2 * outer * (d_i + d_j) / (double)order;
}

MAGMA_INLINE double pattern_wilkinson(const pattern *p, int64_t i, int64_t j)
{
    if (i == j)
        return (double)mb_abs(10 - i % 21);
    if (mb_abs(i - j) > 1)
        return 0;
    return mb_max(i, j) % 21 ? 1 : power_of_two(-type_digits(p->type) / 2);
}

/* An element of a hard matrix, before it is scaled and rounded. */
MAGMA_INLINE cell_value pattern_hard(const pattern *p, int64_t i, int64_t j)
{
    const cell_value zero = {0, 0};
    const double share = 1024 * (p->type.is_double ? DBL_EPSILON : FLT_EPSILON),
                 sign = (double)((i == j) * (i % 2 * 2 - 1));
    cell_value value = pattern_random(p, i, p->fill == FILL_RANK3 ? j % 3 : j), real = zero;
    switch (p->fill) {
    case FILL_DEPENDENT:
        value.re = pattern_random(p, i, -1).re + share * value.re;
        value.im = pattern_random(p, i, -1).im + share * value.im;
        return value;
    case FILL_ZEROS:
        return j % 3 == 0 ? zero : value;
    case FILL_TRIANGULAR:
        return i > j ? zero : value;
    case FILL_DIAGONAL:
        return i != j ? zero : value;
    case FILL_TRIDIAGONAL:
        return mb_abs(i - j) > 1 ? zero : value;
    case FILL_CLUSTERED:
        value.re =
            sign + (pattern_random(p, i, -1).re * pattern_random(p, j, -1).re + share * value.re) /
                       (double)p->rows;
        value.im *= share / (double)p->rows;
        return value;
    case FILL_ZERO:
        return zero;
    case FILL_IDENTITY:
        real.re = i == j;
        return real;
    case FILL_RANK1:
    case FILL_LOWRANK:
        return pattern_low_rank(p, p->fill == FILL_RANK1 ? 1 : 5, i, j);
    case FILL_REPEATED:
    case FILL_GEOMETRIC:
    case FILL_SIGNS:
        real.re = pattern_with_spectrum(p, i, j);
        return real;
    case FILL_PROJECTOR:
        real.re = (i == j) - 1 / (double)p->rows;
        return real;
    case FILL_WILKINSON:
        real.re = pattern_wilkinson(p, i, j);
        return real;
    case FILL_LARGEST:
        value.re += sign * 12 * power_of_two(-unit_norm_exponent(p->rows));
        return value;
    default:
        return value;
    }
}

/* Positive if element i of reflector j is stored, 0 for its one, and negative for its zeros. */
MAGMA_INLINE int64_t past_the_one(reflector_layout layout, int64_t order, int64_t i, int64_t j)
{
    return (layout.direct == MagmaForward ? i - j : order - layout.count + j - i) - layout.shift;
}

/* The stored part has a norm near 1, as in a factorization, so the implied 1 matters. */
MAGMA_INLINE cell_value pattern_reflector(const pattern *p, int64_t i, int64_t j)
{
    const bool rowwise = p->reflectors.storev == MagmaRowwise;
    const int64_t order = rowwise ? p->cols : p->rows, which = rowwise ? i : j;
    const int64_t past = past_the_one(p->reflectors, order, rowwise ? j : i, which);
    const cell_value implied = {past == 0 ? 1.0 : 0.0, 0}, unread = {NAN, NAN};
    if (which >= p->reflectors.count || (past <= 0 && !p->reflectors.is_explicit))
        return unread;
    return past <= 0 ? implied
                     : pattern_scaled(p, pattern_random(p, i, j), unit_norm_exponent(order));
}

MAGMA_INLINE cell_value pattern_special(const pattern *p, int64_t i, int64_t j)
{
    cell_value value = {p->fill == FILL_ONES ? 1 : NAN, p->fill == FILL_ONES ? 0 : NAN};
    if (p->values)
        value = p->values[i + j * p->rows];
    else if (p->reflectors.direct)
        value = pattern_reflector(p, i, j);
    else if (p->fill == FILL_RANDOM && i != j)
        value = pattern_random(p, i, j);
    else if (p->fill == FILL_RANDOM || p->fill > FILL_NAN) {
        value = pattern_hard(p, i, j);
        value.re += i == j ? p->shift : 0;
        value = pattern_scaled(p, value, pattern_exponent(p, i, j));
    }
    return p->exponent ? pattern_scaled(p, value, p->exponent) : value;
}

/* Most of the tests' time goes here, for random elements. */
__attribute__((always_inline)) MAGMA_INLINE cell_value pattern_element(const pattern *p, int64_t i,
                                                                       int64_t j)
{
    const bool is_plain = p->fill == FILL_RANDOM && !p->values && !p->reflectors.direct &&
                          !p->exponent && (i != j || p->shift == 0);
    cell_value value = is_plain ? pattern_random(p, i, j) : pattern_special(p, i, j);
    if (!p->type.is_complex)
        value.im = 0;
    return value;
}
