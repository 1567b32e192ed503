/* z = beta y, which is all that is left of a product when alpha is 0. y is not read for beta = 0,
 * and z may be y.
 * @precisions normal z -> s d c */
#pragma once

#include "queue.h"

typedef magma_int_t mb_zrescale_t(int64_t n, magma_zscalar_t beta, const magmaDoubleComplex *y,
                                  int64_t incy, magmaDoubleComplex *z, int64_t incz,
                                  magma_queue_t queue);
MAGMA_EXTERN mb_zrescale_t mb_zrescale;
MAGMA_EXTERN mb_zrescale_t mb_zrescale_cuda;
MAGMA_EXTERN mb_zrescale_t mb_zrescale_host;
