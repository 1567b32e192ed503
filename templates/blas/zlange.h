/* The leaves of lange.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas.h"

/* Gives the host the norm of an A that is not empty. For Frobenius's, that is the sum of the
 * squares of scale * A. */
typedef void mb_zlange_t(mb_call *call, magma_norm_t norm, double scale, mb_zmatrix A,
                         double *result);
MAGMA_EXTERN mb_zlange_t mb_zlange_cuda;
MAGMA_EXTERN mb_zlange_t mb_zlange_host;

MAGMA_INLINE double mb_zlange_term(bool squared, double scale, magmaDoubleComplex a)
{
    const double re = (double)MAGMA_Z_REAL(a), im = (double)MAGMA_Z_IMAG(a);
    if (squared)
        return (scale * re) * (scale * re) + (MAGMA_Z_IS_COMPLEX ? (scale * im) * (scale * im) : 0);
    return MAGMA_Z_IS_COMPLEX && !isnan(re + im) ? hypot(re, im) : fabs(re) + fabs(im);
}

/* The sum or the larger. Both keep a NaN. */
MAGMA_INLINE double mb_zlange_join(bool adds, double a, double b)
{
    return adds ? a + b : a > b || isnan(a) ? a : b;
}
