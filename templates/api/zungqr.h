/* @precisions normal z -> s d c */
#pragma once

#include "queue.h"

/* Checks its arguments. */
MAGMA_EXTERN magma_int_t mb_zungqr(int64_t m, int64_t n, int64_t k, magmaDoubleComplex *A,
                                   int64_t lda, const magmaDoubleComplex *tau, magma_queue_t queue);
