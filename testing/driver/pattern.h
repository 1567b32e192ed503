/* What every cell of an operand's allocation holds before a call.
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
    FILL_KINDS
} fill_kind;

typedef struct {
    bool is_complex, is_double;
} element_type;

#define IS_TYPE(T, U) __builtin_types_compatible_p(T, U)
#define ELEMENT_TYPE(T)                                                                            \
    {                                                                                              \
        IS_TYPE(T, magmaFloatComplex) || IS_TYPE(T, magmaDoubleComplex),                           \
            IS_TYPE(T, double) || IS_TYPE(T, magmaDoubleComplex)                                   \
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
    int64_t rows, cols;  /* a vector is one row, */
    int64_t step;        /* and its increment is the step between columns */
    int64_t lead, cells; /* guard cells before the operand, and cells in all */
    magma_uplo_t part;
    bool real_diagonal, written;
    bool frozen; /* this call must not change even a written operand */
    fill_kind fill;
    uint64_t seed;
    reflector_layout reflectors;
    const cell_value *values; /* if given, a vector's elements */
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

/* A power of two that brings the norm of `length` random elements near 1, and below 1.5. */
MAGMA_INLINE int unit_norm_exponent(int64_t length)
{
    return -(ilogb((double)length) + 1) / 2;
}

MAGMA_INLINE int pattern_exponent(const pattern *p, int64_t i, int64_t j)
{
    const bool is_double = p->type.is_double;
    const int digits = is_double ? DBL_MANT_DIG : FLT_MANT_DIG,
              least = is_double ? DBL_MIN_EXP : FLT_MIN_EXP;
    switch (p->fill) {
    case FILL_GRADED:
        return -(int)(digits * i / p->rows +
                      digits * (p->part == MagmaFull ? p->cols - 1 - j : j) / p->cols);
    case FILL_TINY:
        return least + 4;
    case FILL_SUBNORMAL:
        return least - digits + 8;
    case FILL_HUGE:
        return (is_double ? DBL_MAX_EXP : FLT_MAX_EXP) - 4 +
               unit_norm_exponent(p->rows > 1 ? p->rows : p->cols);
    default:
        return 0;
    }
}

/* value * 2^exponent, rounded to the type. */
MAGMA_INLINE cell_value pattern_scaled(const pattern *p, cell_value value, int exponent)
{
    const double scale = ldexp(1.0, exponent), re = scale * value.re, im = scale * value.im;
    const cell_value scaled = {p->type.is_double ? re : (float)re,
                               p->type.is_double ? im : (float)im};
    return scaled;
}

MAGMA_INLINE cell_value pattern_hard(const pattern *p, int64_t i, int64_t j)
{
    cell_value value = pattern_random(p, i, p->fill == FILL_RANK3 ? j % 3 : j);
    if ((p->fill == FILL_ZEROS && j % 3 == 0) || (p->fill == FILL_TRIANGULAR && i > j) ||
        (p->fill == FILL_DIAGONAL && i != j) || (p->fill == FILL_TRIDIAGONAL && mb_abs(i - j) > 1))
        value.re = value.im = 0;
    const double share = 1024 * (p->type.is_double ? DBL_EPSILON : FLT_EPSILON);
    if (p->fill == FILL_CLUSTERED) {
        const double rank_one = pattern_random(p, i, -1).re * pattern_random(p, j, -1).re;
        value.re =
            (double)((i == j) * (i % 2 * 2 - 1)) + (rank_one + share * value.re) / (double)p->rows;
        value.im *= share / (double)p->rows;
    }
    if (p->fill == FILL_DEPENDENT) {
        const cell_value common = pattern_random(p, i, -1);
        value.re = common.re + share * value.re;
        value.im = common.im + share * value.im;
    }
    return pattern_scaled(p, value, pattern_exponent(p, i, j));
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

MAGMA_INLINE cell_value pattern_element(const pattern *p, int64_t i, int64_t j)
{
    cell_value value = {p->fill == FILL_ONES ? 1 : NAN, p->fill == FILL_ONES ? 0 : NAN};
    if (p->values)
        value = p->values[j];
    else if (p->reflectors.direct)
        value = pattern_reflector(p, i, j);
    else if (p->fill == FILL_RANDOM)
        value = pattern_random(p, i, j);
    else if (p->fill > FILL_NAN)
        value = pattern_hard(p, i, j);
    if (!p->type.is_complex)
        value.im = 0;
    return value;
}

MAGMA_INLINE int64_t pattern_cell(const pattern *p, int64_t i, int64_t j)
{
    return p->lead + mb_origin(p->cols, p->step) + i + j * p->step;
}

/* Writes a cell's first contents to `out`, and returns whether a routine may change them. Cells
 * that are no element hold NaN, or in a written operand a finite guard, since arithmetic on a NaN
 * could write back the same bits. */
MAGMA_INLINE bool pattern_words(const pattern *p, int64_t cell, uint32_t *out)
{
    const int64_t at = cell - p->lead, i = at % mb_abs(p->step), column = at / mb_abs(p->step);
    const int64_t j = p->step < 0 ? p->cols - 1 - column : column;
    const bool live = at >= 0 && column < p->cols && i >= mb_rows_begin(p->part, p->rows, j) &&
                      i < mb_rows_end(p->part, p->rows, j);
    cell_value value = {p->written ? -0x1.8p100 : NAN, p->written ? 0x1.4p100 : NAN};
    if (live)
        value = pattern_element(p, i, j);
    if (live && i == j && p->real_diagonal)
        value.im = NAN;
    const double wide[2] = {value.re, value.im};
    const float narrow[2] = {(float)value.re, (float)value.im};
    for (size_t w = 0; w < element_words(p->type); w++)
        memcpy(out + w, (const char *)(p->type.is_double ? (const void *)wide : narrow) + 4 * w, 4);
    return live && p->written && !p->frozen;
}

MAGMA_INLINE void pattern_fill(const pattern *p, void *memory, int64_t cell)
{
    pattern_words(p, cell, (uint32_t *)memory + cell * element_words(p->type));
}

/* Whether a cell that must stay as it was has changed. */
MAGMA_INLINE bool pattern_violated(const pattern *p, const void *memory, int64_t cell)
{
    uint32_t first[4];
    const uint32_t *found = (const uint32_t *)memory + cell * element_words(p->type);
    bool changed = false;
    if (!pattern_words(p, cell, first))
        for (size_t w = 0; w < element_words(p->type); w++)
            changed |= found[w] != first[w];
    return changed;
}
