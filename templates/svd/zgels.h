/* The leaves of gels's test of the rank. R's diagonal does not show it: a column that depends on
 * many others keeps their rounding errors. But with D the norms of R's columns, and a few random
 * columns X, R^-H D X has elements of about 1 / (the least singular value of R D^-1).
 * @precisions normal z -> s d c */
#pragma once

#include <math.h>

#include "stack.h"

/* Writes D X. */
typedef void mb_zgels_probe_t(mb_call *call, mb_zmatrix R, mb_zmatrix X);
MAGMA_EXTERN mb_zgels_probe_t mb_zgels_probe_cuda;
MAGMA_EXTERN mb_zgels_probe_t mb_zgels_probe_host;

/* Sets the info of each member to 1 that has an element beyond the limit, or NaN. */
typedef void mb_zgels_judge_t(mb_call *call, mb_zmatrix X, magma_zreal_t limit, magma_int_t *info);
MAGMA_EXTERN mb_zgels_judge_t mb_zgels_judge_cuda;
MAGMA_EXTERN mb_zgels_judge_t mb_zgels_judge_host;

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

/* Element (i, j) of D X. X is always the same, and lies between -2 and 2. */
MAGMA_INLINE magmaDoubleComplex mb_zgels_random(double norm, int64_t i, int64_t j)
{
    uint64_t bits = (((uint64_t)i << 8) + (uint64_t)j + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    return MAGMA_Z_MAKE(norm * ((double)(bits >> 32) * 0x1p-30 - 2), 0);
}

MAGMA_INLINE bool mb_zgels_is_beyond(magmaDoubleComplex x, magma_zreal_t limit)
{
    return !(MAGMA_Z_ABS1(x) < limit);
}
