/* Matrices whose rows and columns spread over the range, and arithmetic with a wider one to check
 * their factors.
 * @precisions normal z -> s d c */
#pragma once

#include <complex.h>
#include <string.h>

#include "driver/harness.h"
#include "tuning.h"
#include "unit/zsolved.h"

typedef long double complex wide;

/* The smallest number, by which any result can be off. */
#define SMALLEST ((long double)DBL_MIN * DBL_EPSILON)

/* A stack of m x n matrices without gaps, and the knobs that lead it down one path. The first knob
 * of the table marks a place that is unused. */
typedef struct {
    int m, n, count;
    struct {
        mb_knob knob;
        int value;
    } knobs[3];
} path;

static inline void take_path(const path *p, bool enters)
{
    for (int i = 0; i < 3 && p->knobs[i].knob != MB_KEEP_PERCENT; i++)
        mb_knob_set(p->knobs[i].knob, enters ? p->knobs[i].value : -1);
}

static inline long double draw(void)
{
    static uint64_t state;
    return uniform(scramble(++state), true);
}

static inline wide wide_of(long double re, long double im)
{
    return re + im * I;
}

static inline wide draw_element(void)
{
    const long double re = draw(), im = draw();
    return wide_of(re, MAGMA_Z_IS_COMPLEX * im);
}

/* A power of two with an exponent in this range. */
static inline long double draw_power(int least, int most)
{
    return ldexpl(1, least + (int)((draw() + 1) / 2 * (most - least + 1)));
}

static inline wide widened(magmaDoubleComplex a)
{
    return wide_of(MAGMA_Z_REAL(a), MAGMA_Z_IMAG(a));
}

static inline magmaDoubleComplex rounded(wide a)
{
    return V((magma_zreal_t)creall(a), (magma_zreal_t)cimagl(a));
}

static inline long double size_of(wide a)
{
    return fabsl(creall(a)) + fabsl(cimagl(a));
}

/* Unlike fmax, these keep a NaN. */
static inline long double worse(long double a, long double b)
{
    return a > b || isnan(a) ? a : b;
}

static inline long double largest_part_of(const wide *x, int n)
{
    long double largest = 0;
    for (int i = 0; i < n; i++)
        largest = worse(largest, worse(fabsl(creall(x[i])), fabsl(cimagl(x[i]))));
    return largest;
}

/* The largest part of a line: near overflow, subnormal, or anywhere between. */
static inline long double draw_size(void)
{
    const long double choice = draw();
    return choice > 0      ? DBL_MAX * (0.99L - choice / 4)
           : choice > -0.3 ? DBL_MIN * draw_power(-12, 0)
                           : draw_power(DBL_MIN_EXP, DBL_MAX_EXP - 2);
}

static inline wide *wide_zeros(int64_t count)
{
    wide *x = calloc((size_t)count, sizeof *x);
    REQUIRE(x);
    return x;
}

/* Frees the device's memory. */
static inline void download(magma_queue_t queue, magma_int_t count, magmaDoubleComplex *memory,
                            magmaDoubleComplex *values)
{
    magma_zgetvector(count, memory, 1, values, 1, queue);
    magma_free(memory);
}
