/* A product that the device may call off.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas.h"

/* C = A B in a call that `is_normwise`. `scalars` are its alpha and beta on the device: 1 and 0, or
 * else both 0. It then takes little time, and leaves C undefined. */
MAGMA_EXTERN void mb_zmatmul_unless_zero(mb_call *call, const mb_zelement *scalars, mb_zmatrix A,
                                         mb_zmatrix B, mb_zmatrix C);
