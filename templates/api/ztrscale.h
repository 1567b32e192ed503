/* C = beta C on a triangle or a full matrix, which is all that is left of an update when alpha is
 * 0.
 * @precisions normal z -> s d c */
#pragma once

#include "queue.h"

/* For m > 0 and n > 0. C is not read for beta = 0. With `hermitian`, beta is real, and the
 * diagonal's imaginary parts are ignored and set to 0. */
typedef magma_int_t mb_ztrscale_t(magma_uplo_t uplo, int64_t m, int64_t n, magmaDoubleComplex beta,
                                  magmaDoubleComplex *C, int64_t ldc, bool hermitian,
                                  magma_queue_t queue);
MAGMA_EXTERN mb_ztrscale_t mb_ztrscale_cuda;
MAGMA_EXTERN mb_ztrscale_t mb_ztrscale_host;

/* Sets the imaginary parts of the diagonal to 0, for n > 0. */
MAGMA_EXTERN magma_int_t mb_ztrscale_real_diagonal(int64_t n, magmaDoubleComplex *C, int64_t ldc,
                                                   magma_queue_t cuda_queue);

/* The new value of one element. A real beta multiplies each part alone, so that an infinite one
 * does not turn the other into NaN. */
MAGMA_INLINE magmaDoubleComplex mb_ztrscale_element(magmaDoubleComplex beta,
                                                    const magmaDoubleComplex *c, bool real)
{
    if (MAGMA_Z_EQUAL(beta, MAGMA_Z_ZERO))
        return MAGMA_Z_ZERO;
    if (MAGMA_Z_IMAG(beta) != 0)
        return MAGMA_Z_MUL(beta, *c);
    const magmaDoubleComplex scaled =
        MAGMA_Z_MAKE(MAGMA_Z_REAL(beta) * MAGMA_Z_REAL(*c), MAGMA_Z_REAL(beta) * MAGMA_Z_IMAG(*c));
    return real ? MAGMA_Z_MAKE(MAGMA_Z_REAL(scaled), 0) : scaled;
}
