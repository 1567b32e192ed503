/* The leaf of gels's test of the rank. R's diagonal does not show it: a column that depends on
 * many others keeps their rounding errors. But with D the norms of R's columns, and a few random
 * columns X, R^-H D X has elements of about 1 / (the least singular value of R D^-1).
 * @precisions normal z -> s d c */
#pragma once

#include <math.h>

#include "random.h"
#include "stack.h"

/* The chance that all of so many are nearly orthogonal to a singular vector is negligible. Up to
 * that order, X is the identity instead. */
#define MB_GELS_PROBES 8

/* Writes D X. */
typedef void mb_zgels_probe_t(mb_call *call, mb_zmatrix R, mb_zmatrix X);
MAGMA_EXTERN mb_zgels_probe_t mb_zgels_probe_cuda;
MAGMA_EXTERN mb_zgels_probe_t mb_zgels_probe_host;

/* Of every `step`th element of column j, from `first` to the diagonal. */
MAGMA_INLINE double mb_zgels_largest(mb_zmatrix R, int64_t j, int64_t first, int64_t step)
{
    double largest = 0;
    for (int64_t i = first; i <= j; i += step)
        largest = fmax(largest, (double)MAGMA_Z_ABS1(R.data[i + j * R.ld]));
    return largest;
}

MAGMA_INLINE double mb_zgels_squares(mb_zmatrix R, int64_t j, int64_t first, int64_t step,
                                     double largest)
{
    double sum = 0;
    for (int64_t i = first; i <= j; i += step) {
        const double share = MAGMA_Z_ABS1(R.data[i + j * R.ld]) / largest;
        sum += share * share;
    }
    return sum;
}

/* Element (i, j) of D X. */
MAGMA_INLINE magmaDoubleComplex mb_zgels_random(int64_t n, double norm, int64_t i, int64_t j)
{
    return MAGMA_Z_MAKE(norm * (n > MB_GELS_PROBES ? mb_random_element(i, j) : i == j), 0);
}
