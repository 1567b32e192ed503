/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Makes H = I - tau v v^H of order n with H^H (alpha, x) = (beta, 0), beta real and v[0] = 1, as in
 * LAPACK. beta replaces alpha, and the rest of v the n - 1 elements of x. If x is zero and alpha
 * real, or n is 0, then tau = 0. The results are accurate whenever the norm of (alpha, x) is
 * representable. */
typedef magma_int_t magma_zlarfg_t(magma_int_t n, magmaDoubleComplex_ptr dalpha,
                                   magmaDoubleComplex_ptr dx, magma_int_t incx,
                                   magmaDoubleComplex_ptr dtau, magma_queue_t queue);
MAGMA_EXTERN magma_zlarfg_t magmablas_zlarfg;
MAGMA_SPELLING(magmablas_zlarfg_q, magmablas_zlarfg);
