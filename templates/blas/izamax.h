/* The leaves of izamax. x is not empty, and has a positive increment.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas.h"

typedef void mb_izamax_t(mb_call *call, mb_zvector x, int64_t *place);
MAGMA_EXTERN mb_izamax_t mb_izamax_cuda;
MAGMA_EXTERN mb_izamax_t mb_izamax_host;
