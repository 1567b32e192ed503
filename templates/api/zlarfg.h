/* @precisions normal z -> s d c */
#pragma once

#include "queue.h"

typedef magma_int_t mb_zlarfg_t(int64_t n, magmaDoubleComplex *alpha, magmaDoubleComplex *x,
                                int64_t incx, magmaDoubleComplex *tau, magma_queue_t queue);
/* Checks its arguments. */
MAGMA_EXTERN mb_zlarfg_t mb_zlarfg;
/* For n > 0 and incx > 0. x may be NULL for n = 1. */
MAGMA_EXTERN mb_zlarfg_t mb_zlarfg_cuda;
MAGMA_EXTERN mb_zlarfg_t mb_zlarfg_host;
