/* @precisions normal z -> s d c */
#pragma once

#include "queue.h"

/* For m > 0 and n > 0. */
typedef magma_int_t mb_zlacpy_t(magma_uplo_t uplo, int64_t m, int64_t n,
                                const magmaDoubleComplex *A, int64_t lda, magmaDoubleComplex *B,
                                int64_t ldb, magma_queue_t queue);
MAGMA_EXTERN mb_zlacpy_t mb_zlacpy_cuda;
MAGMA_EXTERN mb_zlacpy_t mb_zlacpy_host;

/* For the library's own use: the arguments are not checked. */
static inline magma_int_t mb_zlacpy(magma_uplo_t uplo, int64_t m, int64_t n,
                                    const magmaDoubleComplex *A, int64_t lda, magmaDoubleComplex *B,
                                    int64_t ldb, magma_queue_t queue)
{
    if (m == 0 || n == 0)
        return MAGMA_SUCCESS;
    return MB_SELECT(queue, mb_zlacpy_cuda, mb_zlacpy_host)(uplo, m, n, A, lda, B, ldb, queue);
}
