/* C = alpha op(A) op(B) + beta C by cuBLAS or OpenBLAS, for the library's own use: the arguments
 * are not checked.
 * @precisions normal z -> s d c */
#pragma once

#include "queue.h"

typedef magma_int_t mb_zmatmul_t(magma_trans_t transa, magma_trans_t transb, int64_t m, int64_t n,
                                 int64_t k, magmaDoubleComplex alpha, const magmaDoubleComplex *A,
                                 int64_t lda, const magmaDoubleComplex *B, int64_t ldb,
                                 magmaDoubleComplex beta, magmaDoubleComplex *C, int64_t ldc,
                                 magma_queue_t queue);
MAGMA_EXTERN mb_zmatmul_t mb_zmatmul_cuda;
MAGMA_EXTERN mb_zmatmul_t mb_zmatmul_host;

static inline magma_int_t mb_zmatmul(magma_trans_t transa, magma_trans_t transb, int64_t m,
                                     int64_t n, int64_t k, magmaDoubleComplex alpha,
                                     const magmaDoubleComplex *A, int64_t lda,
                                     const magmaDoubleComplex *B, int64_t ldb,
                                     magmaDoubleComplex beta, magmaDoubleComplex *C, int64_t ldc,
                                     magma_queue_t queue)
{
    if (m == 0 || n == 0)
        return MAGMA_SUCCESS;
    return MB_SELECT(queue, mb_zmatmul_cuda, mb_zmatmul_host)(transa, transb, m, n, k, alpha, A,
                                                              lda, B, ldb, beta, C, ldc, queue);
}
