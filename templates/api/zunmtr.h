/* @precisions normal z -> s d c */
#pragma once

#include "queue.h"

/* Checks its arguments. */
MAGMA_EXTERN magma_int_t mb_zunmtr(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                   int64_t m, int64_t n, const magmaDoubleComplex *A, int64_t lda,
                                   const magmaDoubleComplex *tau, magmaDoubleComplex *C,
                                   int64_t ldc, magma_queue_t queue);
