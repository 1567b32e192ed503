/* The matrices of the programs here, which call LAPACK or ScaLAPACK and know nothing of us. */
#pragma once

#include <complex.h>
#include <math.h>
#include <stdbool.h>

#include "random.h"

/* In seconds. A first call that takes longer is timed, since what it sets up does not count. */
enum { LONG_CALL = 15 };

/* A matrix of order n near the identity. It and its triangles are well conditioned, and if it is
 * Hermitian, it is definite. */
static inline double complex element_at(int seed, bool is_hermitian, int64_t n, int64_t i,
                                        int64_t j)
{
    const bool is_mirrored = is_hermitian && i < j;
    const int64_t place = 2 * (is_mirrored ? j + i * n : i + j * n);
    const double re = mb_random_element(seed, place),
                 im = is_hermitian && i == j ? 0 : mb_random_element(seed, place + 1);
    return (i == j) + (re + (is_mirrored ? -im : im) * I) / (6 * sqrt((double)n) + 2);
}
