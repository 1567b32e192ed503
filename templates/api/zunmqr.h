/* @precisions normal z -> s d c */
#pragma once

#include "queue.h"

typedef magma_int_t mb_zunmqr_t(magma_side_t side, magma_trans_t trans, int64_t m, int64_t n,
                                int64_t k, const magmaDoubleComplex *A, int64_t lda,
                                const magmaDoubleComplex *tau, magmaDoubleComplex *C, int64_t ldc,
                                magma_queue_t queue);
/* Checks its arguments. */
MAGMA_EXTERN mb_zunmqr_t mb_zunmqr;
/* Unchecked, for m, n and k > 0. */
MAGMA_EXTERN mb_zunmqr_t mb_zunmqr_blocked;
