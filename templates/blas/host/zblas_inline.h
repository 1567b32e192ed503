/* Loops for functions that are MB_VECTORIZED, where a call of OpenBLAS would cost more than the
 * work.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas.h"
#include "host/blas.h"

/* y += scale x */
MB_ALWAYS_INLINE void mb_zblas_add_multiple(int64_t n, magmaDoubleComplex scale,
                                            const mb_zelement *x, mb_zelement *y)
{
#pragma omp simd
    for (int64_t i = 0; i < n; i++)
        y[i] = MAGMA_Z_ADD(y[i], MAGMA_Z_MUL(scale, x[i]));
}
