/* @precisions normal z -> s d c */
#pragma once

#include "queue.h"

/* Checks its arguments. */
MAGMA_EXTERN magma_int_t mb_zunmqr(magma_side_t side, magma_trans_t trans, int64_t m, int64_t n,
                                   int64_t k, const magmaDoubleComplex *A, int64_t lda,
                                   const magmaDoubleComplex *tau, magmaDoubleComplex *C,
                                   int64_t ldc, magma_queue_t queue);
/* Unchecked, for m, n and k > 0. With MagmaBackward, the reflectors are those of LAPACK's QL. */
MAGMA_EXTERN magma_int_t mb_zunmqr_blocked(magma_direct_t direct, magma_side_t side,
                                           magma_trans_t trans, int64_t m, int64_t n, int64_t k,
                                           const magmaDoubleComplex *A, int64_t lda,
                                           const magmaDoubleComplex *tau, magmaDoubleComplex *C,
                                           int64_t ldc, magma_queue_t queue);
