/* @precisions normal z -> s d c */
#pragma once

#include "queue.h"

/* For m > 0 and n > 0. */
typedef magma_int_t mb_zlaset_t(magma_uplo_t uplo, int64_t m, int64_t n, magmaDoubleComplex offdiag,
                                magmaDoubleComplex diag, magmaDoubleComplex *A, int64_t lda,
                                magma_queue_t queue);
MAGMA_EXTERN mb_zlaset_t mb_zlaset_cuda;
MAGMA_EXTERN mb_zlaset_t mb_zlaset_host;

/* For the library's own use: the arguments are not checked. */
static inline magma_int_t mb_zlaset(magma_uplo_t uplo, int64_t m, int64_t n,
                                    magmaDoubleComplex offdiag, magmaDoubleComplex diag,
                                    magmaDoubleComplex *A, int64_t lda, magma_queue_t queue)
{
    if (m == 0 || n == 0)
        return MAGMA_SUCCESS;
    return MB_SELECT(queue, mb_zlaset_cuda, mb_zlaset_host)(uplo, m, n, offdiag, diag, A, lda,
                                                            queue);
}
