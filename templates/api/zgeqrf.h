/* The QR factorization behind every public spelling.
 * @precisions normal z -> s d c */
#pragma once

#include "queue.h"

/* The five arguments that every spelling starts with. */
MAGMA_EXTERN magma_int_t mb_zgeqrf_check(int64_t m, int64_t n, const magmaDoubleComplex *A,
                                         int64_t lda, const magmaDoubleComplex *tau);

/* The rest is unchecked. */
typedef magma_int_t mb_zgeqrf_t(int64_t m, int64_t n, magmaDoubleComplex *A, int64_t lda,
                                magmaDoubleComplex *tau, magma_queue_t queue);
MAGMA_EXTERN mb_zgeqrf_t mb_zgeqrf;
/* With tau on the host, and on a queue of its own. */
MAGMA_EXTERN magma_int_t mb_zgeqrf_and_wait(int64_t m, int64_t n, magmaDoubleComplex *A,
                                            int64_t lda, magmaDoubleComplex *tau);

/* For m > 0 and n > 0. */
MAGMA_EXTERN mb_zgeqrf_t mb_zgeqrf_cuda;
MAGMA_EXTERN mb_zgeqrf_t mb_zgeqrf_panel_host; /* one column at a time */
