/* @precisions normal z -> s d c */
#pragma once

#include <stdint.h>

#include "magma_types.h"

/* scale * v[i]. A scale of 0 or 1 is not multiplied, so v is not read for 0, and an infinite part
 * of a complex number does not turn the other part into NaN. */
static inline magmaDoubleComplex mb_zscalar_scaled(magma_zscalar_t scale,
                                                   const magmaDoubleComplex *v, int64_t i)
{
    if (MAGMA_Z_EQUAL(scale, MAGMA_Z_ZERO))
        return MAGMA_Z_ZERO;
    return MAGMA_Z_EQUAL(scale, MAGMA_Z_ONE) ? v[i] : MAGMA_Z_MUL(scale, v[i]);
}
