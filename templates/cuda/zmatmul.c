/* @precisions normal z -> s d c */
#include "api/zmatmul.h"

#include "cuda/cublas.h"

magma_int_t mb_zmatmul_cuda(magma_trans_t transa, magma_trans_t transb, int64_t m, int64_t n,
                            int64_t k, magmaDoubleComplex alpha, const magmaDoubleComplex *A,
                            int64_t lda, const magmaDoubleComplex *B, int64_t ldb,
                            magmaDoubleComplex beta, magmaDoubleComplex *C, int64_t ldc,
                            magma_queue_t queue)
{
    const mb_cublas_state state = mb_cublas_enter(queue);
    return mb_cublas_leave(queue, state,
                           cublasZgemm_64(queue->cublas, mb_cublas_trans(transa),
                                          mb_cublas_trans(transb), m, n, k, &alpha, A, lda, B, ldb,
                                          &beta, C, ldc));
}
