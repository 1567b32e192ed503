/* @precisions normal z -> s d c */
#pragma once

#include <float.h>

#include "common/zscaled.h"

/* `rounded`, or the least number of the sign of `exact` if only the first is zero. It is for
 * numbers whose sign has a meaning, as a pivot's has, and that of what marks a complex pair. */
MAGMA_INLINE magma_zreal_t mb_znonzero(magma_zreal_t rounded, magma_zreal_t exact)
{
    const magma_zreal_t least = DBL_MIN * DBL_EPSILON;
    return rounded != 0 || exact == 0 ? rounded : exact > 0 ? least : -least;
}
