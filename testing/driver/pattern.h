/* What every cell of an operand's allocation holds before a call.
 *
 * The contents are a function of the position, so either back end fills and verifies its own
 * memory, and a reference reads a matrix of any size without storing it. */
#pragma once

#include <string.h>

#include "index.h"

typedef enum { FILL_RANDOM, FILL_ONES, FILL_NAN } fill_kind;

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
    element_type type;
    int64_t rows, cols;  /* a vector is one row, */
    int64_t step;        /* and its increment is the step between columns */
    int64_t lead, cells; /* guard cells before the operand, and cells in all */
    magma_uplo_t part;
    bool real_diagonal, written;
    bool frozen; /* this call must not change even a written operand */
    fill_kind fill;
    uint64_t seed;
} pattern;

typedef struct {
    double re, im;
} cell_value;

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

MAGMA_INLINE cell_value pattern_element(const pattern *p, int64_t i, int64_t j)
{
    cell_value value = {p->fill == FILL_ONES ? 1 : NAN, p->fill == FILL_ONES ? 0 : NAN};
    if (p->fill == FILL_RANDOM) {
        const uint64_t bits = scramble(p->seed + (uint64_t)(i + j * p->rows));
        value.re = uniform(bits, p->type.is_double);
        value.im = uniform(bits << 32 | bits >> 32, p->type.is_double);
    }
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
