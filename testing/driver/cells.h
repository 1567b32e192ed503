/* The cells of an operand's allocation: its elements, the gaps between columns, and the guards. */
#pragma once

#include "driver/pattern.h"

MAGMA_INLINE int64_t pattern_cell(const pattern *p, int64_t i, int64_t j)
{
    return p->lead + mb_origin(p->cols, p->step) + i + j * p->step;
}

/* A cell's row, and its column in the order of memory. Guards lie outside the operand's. */
typedef struct {
    int64_t row, column;
} place;

MAGMA_INLINE place place_of(const pattern *p, int64_t cell)
{
    const int64_t at = cell - p->lead;
    const place found = {at < 0 ? at : at % mb_abs(p->step), at < 0 ? 0 : at / mb_abs(p->step)};
    return found;
}

MAGMA_INLINE place place_after(const pattern *p, place at)
{
    const bool wraps = at.row + 1 == mb_abs(p->step);
    const place next = {wraps ? 0 : at.row + 1, at.column + wraps};
    return next;
}

MAGMA_INLINE bool is_in_part(const pattern *p, magma_uplo_t part, place at)
{
    return at.column < p->cols && at.row >= mb_rows_begin(part, p->rows, at.column) &&
           at.row < mb_rows_end(part, p->rows, at.column);
}

MAGMA_INLINE magma_uplo_t written_part(const pattern *p)
{
    return p->written_whole ? MagmaFull : p->part;
}

MAGMA_INLINE bool may_change(const pattern *p, place at)
{
    return p->written && !p->frozen && is_in_part(p, written_part(p), at);
}

/* Cells that are no element hold NaN, or in a written operand a finite guard, since arithmetic on a
 * NaN could write back the same bits. */
__attribute__((always_inline)) MAGMA_INLINE cell_value first_contents(const pattern *p, place at)
{
    const bool is_guard = p->written && !is_in_part(p, written_part(p), at);
    const double unread = p->clean ? 0 : NAN;
    cell_value value = {is_guard ? -0x1.8p100 : unread, is_guard ? 0x1.4p100 : unread};
    if (!is_in_part(p, p->part, at))
        return value;
    value = pattern_element(p, at.row, p->step < 0 ? p->cols - 1 - at.column : at.column);
    if (p->real_diagonal && at.row == at.column)
        value.im = unread;
    return value;
}

/* Hardware and compilers convert NaN to different bits. */
MAGMA_INLINE float narrowed(double x)
{
    return isnan(x) ? NAN : (float)x;
}

/* Stores a value as element `at` of an array. What no integer can hold becomes one that is no
 * count, index or info. */
__attribute__((always_inline)) MAGMA_INLINE void store_element(element_type type, void *array,
                                                               int64_t at, cell_value value)
{
    const int64_t re = type.is_complex ? 2 * at : at;
    if (type.is_integer)
        ((magma_int_t *)array)[at] = fabs(value.re) < 0x1p31 ? (magma_int_t)value.re : -1234567890;
    else if (type.is_double)
        ((double *)array)[re] = value.re;
    else
        ((float *)array)[re] = narrowed(value.re);
    if (type.is_complex && type.is_double)
        ((double *)array)[re + 1] = value.im;
    else if (type.is_complex)
        ((float *)array)[re + 1] = narrowed(value.im);
}

MAGMA_INLINE cell_value load_element(element_type type, const void *array, int64_t at)
{
    const int64_t re = type.is_complex ? 2 * at : at;
    cell_value value = {0, 0};
    if (type.is_integer)
        value.re = (double)((const magma_int_t *)array)[at];
    else
        value.re = type.is_double ? ((const double *)array)[re] : ((const float *)array)[re];
    if (type.is_complex)
        value.im =
            type.is_double ? ((const double *)array)[re + 1] : ((const float *)array)[re + 1];
    return value;
}

/* Gives the cells from `first` up to `end` their first contents. */
MAGMA_INLINE void cells_fill(const pattern *p, void *memory, int64_t first, int64_t end)
{
    place at = place_of(p, first);
    for (int64_t cell = first; cell < end; cell++, at = place_after(p, at))
        store_element(p->type, memory, cell, first_contents(p, at));
}

/* Whether one of them that must stay as it was has other bits. */
MAGMA_INLINE bool cells_violated(const pattern *p, const void *memory, int64_t first, int64_t end)
{
    const size_t words = element_words(p->type);
    bool changed = false;
    place at = place_of(p, first);
    for (int64_t cell = first; cell < end; cell++, at = place_after(p, at)) {
        if (may_change(p, at))
            continue;
        union {
            double doubles[2];
            float floats[2];
            magma_int_t integer;
        } expected = {{0, 0}};
        uint32_t bits[4];
        store_element(p->type, &expected, 0, first_contents(p, at));
        memcpy(bits, &expected, sizeof bits);
        for (size_t w = 0; w < words; w++)
            changed |= ((const uint32_t *)memory)[cell * words + w] != bits[w];
    }
    return changed;
}
