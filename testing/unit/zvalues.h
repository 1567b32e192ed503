/* Small arrays of known values in a queue's memory.
 * @precisions normal z -> s d c */
#pragma once

#include <stdlib.h>

#include "driver/pattern.h"
#include "driver/report.h"

/* Real variants drop the imaginary part. */
#define V(re, im) MAGMA_Z_MAKE(re, im)
#define VALUES(...)                                                                                \
    (magma_int_t)(sizeof((magmaDoubleComplex[]){__VA_ARGS__}) / sizeof(magmaDoubleComplex)),       \
        (magmaDoubleComplex[])                                                                     \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

/* An m x n matrix on the host, with room for tau behind it. */
static inline magmaDoubleComplex *random_matrix(int m, int n)
{
    magmaDoubleComplex *A = calloc((size_t)(m + 1) * (size_t)n, sizeof *A);
    REQUIRE(A);
    for (uint64_t i = 0; i < (uint64_t)m * (uint64_t)n; i++)
        A[i] = V(uniform(scramble(2 * i + 1), false), uniform(scramble(2 * i + 2), false));
    return A;
}

static inline magmaDoubleComplex *upload(magma_queue_t queue, magma_int_t count,
                                         const magmaDoubleComplex *values)
{
    magmaDoubleComplex *memory = NULL;
    REQUIRE(magma_zmalloc(&memory, (size_t)count) == MAGMA_SUCCESS);
    magma_zsetvector(count, values, 1, memory, 1, queue);
    return memory;
}

/* Whether each element is the expected one, within `ulps` times its size times epsilon. */
static inline bool holds_within(double ulps, magma_queue_t queue, const magmaDoubleComplex *memory,
                                magma_int_t count, const magmaDoubleComplex *expected)
{
    bool same = true;
    for (magma_int_t i = 0; i < count; i++) {
        magmaDoubleComplex found = MAGMA_Z_NAN;
        magma_zgetvector(1, memory + i, 1, &found, 1, queue);
        same = same &&
               (MAGMA_Z_EQUAL(found, expected[i]) ||
                (double)MAGMA_Z_ABS(MAGMA_Z_SUB(found, expected[i])) / MAGMA_Z_ABS(expected[i]) <
                    ulps * DBL_EPSILON);
    }
    return same;
}

static inline bool holds(magma_queue_t queue, const magmaDoubleComplex *memory, magma_int_t count,
                         const magmaDoubleComplex *expected)
{
    return holds_within(0, queue, memory, count, expected);
}
