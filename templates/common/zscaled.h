/* Multiplying by BLAS's alpha and beta, on the host and in kernels.
 * @precisions normal z -> s d c */
#pragma once

#include <stdint.h>

#include "common/zelement.h"

/* scale * a. A real scale is applied as one, so an infinite part does not make the other NaN. */
MAGMA_INLINE magmaDoubleComplex mb_zscaled(magmaDoubleComplex scale, magmaDoubleComplex a)
{
    const magma_zreal_t re = MAGMA_Z_REAL(scale);
    return MAGMA_Z_IMAG(scale) == 0 ? MAGMA_Z_MAKE(re * MAGMA_Z_REAL(a), re * MAGMA_Z_IMAG(a))
                                    : MAGMA_Z_MUL(scale, a);
}

/* beta * y[i], which is not read for beta = 0. */
MAGMA_INLINE magmaDoubleComplex mb_zscaled_old(magmaDoubleComplex beta, const mb_zelement *y,
                                               int64_t i)
{
    return MAGMA_Z_EQUAL(beta, MAGMA_Z_ZERO) ? MAGMA_Z_ZERO : mb_zscaled(beta, y[i]);
}

/* alpha * sum + beta * y[i] */
MAGMA_INLINE magmaDoubleComplex mb_zscaled_update(magmaDoubleComplex alpha, magmaDoubleComplex sum,
                                                  magmaDoubleComplex beta, const mb_zelement *y,
                                                  int64_t i)
{
    return MAGMA_Z_ADD(mb_zscaled(alpha, sum), mb_zscaled_old(beta, y, i));
}

#ifdef __cplusplus
/* For templates. */
MAGMA_INLINE magmaDoubleComplex scaled(magmaDoubleComplex scale, magmaDoubleComplex a)
{
    return mb_zscaled(scale, a);
}
#endif
