/* @precisions normal z -> s d c */
#include "api/zmatmul.h"

#include "host/blas.h"

magma_int_t mb_zmatmul_host(magma_trans_t transa, magma_trans_t transb, int64_t m, int64_t n,
                            int64_t k, magmaDoubleComplex alpha, const magmaDoubleComplex *A,
                            int64_t lda, const magmaDoubleComplex *B, int64_t ldb,
                            magmaDoubleComplex beta, magmaDoubleComplex *C, int64_t ldc,
                            magma_queue_t queue)
{
    (void)queue;
    if (!mb_blas_holds(mb_max(mb_max(m, n), k)) || !mb_blas_holds(mb_max(mb_max(lda, ldb), ldc)))
        return MAGMA_ERR_NOT_SUPPORTED;
    cblas_zgemm(CblasColMajor, mb_blas_trans(transa), mb_blas_trans(transb), (blasint)m, (blasint)n,
                (blasint)k, MB_BLAS_SCALAR(alpha), A, (blasint)lda, B, (blasint)ldb,
                MB_BLAS_SCALAR(beta), C, (blasint)ldc);
    return MAGMA_SUCCESS;
}
