/* @precisions normal z -> s d c */
#include "api/zsyr2k.h"
#include "api/ztrscale.h"
#include "cuda/cublas.h"

static cublasStatus_t update(const mb_zsyr2k_args *a, cublasHandle_t handle)
{
    const cublasFillMode_t uplo = mb_cublas_uplo(a->uplo);
    const cublasOperation_t trans = mb_cublas_trans(a->trans);
    const magma_zreal_t real_beta = MAGMA_Z_REAL(a->beta);
    if (a->hermitian)
        return cublasZher2k_64(handle, uplo, trans, a->n, a->k, &a->alpha, a->A, a->lda, a->B,
                               a->ldb, &real_beta, a->C, a->ldc);
    return cublasZsyr2k_64(handle, uplo, trans, a->n, a->k, &a->alpha, a->A, a->lda, a->B, a->ldb,
                           &a->beta, a->C, a->ldc);
}

magma_int_t mb_zsyr2k_cublas(const mb_zsyr2k_args *a, magma_queue_t queue)
{
    /* cuBLAS lets a NaN in the diagonal's imaginary parts through. */
    if (a->hermitian && MAGMA_Z_REAL(a->beta) != 0) {
        const magma_int_t status = mb_ztrscale_real_diagonal(a->n, a->C, a->ldc, queue);
        if (status)
            return status;
    }
    const mb_cublas_state state = mb_cublas_enter(queue);
    return mb_cublas_leave(queue, state, update(a, queue->cublas));
}
