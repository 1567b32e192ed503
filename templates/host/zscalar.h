/* @precisions normal z -> s d c */
#pragma once

#include <stdint.h>

#include "magma_types.h"

/* scale * v[i]. v is not read for a scale of 0. A real scale is applied as one, so an infinite part
 * does not make the other NaN. */
static inline magmaDoubleComplex mb_zscalar_scaled(magma_zscalar_t scale,
                                                   const magmaDoubleComplex *v, int64_t i)
{
    const magma_zreal_t re = MAGMA_Z_REAL(scale);
    if (MAGMA_Z_IMAG(scale) != 0)
        return MAGMA_Z_MUL(scale, v[i]);
    return re == 0 ? MAGMA_Z_ZERO : MAGMA_Z_MAKE(re * MAGMA_Z_REAL(v[i]), re * MAGMA_Z_IMAG(v[i]));
}

/* alpha * sum + beta * y[i] */
static inline magmaDoubleComplex mb_zscalar_update(magma_zscalar_t alpha, magmaDoubleComplex sum,
                                                   magma_zscalar_t beta,
                                                   const magmaDoubleComplex *y, int64_t i)
{
    return MAGMA_Z_ADD(mb_zscalar_scaled(alpha, &sum, 0), mb_zscalar_scaled(beta, y, i));
}
