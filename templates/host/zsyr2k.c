/* @precisions normal z -> s d c */
#include "api/zsyr2k.h"

#include "host/blas.h"

magma_int_t mb_zsyr2k_host(const mb_zsyr2k_args *a, magma_queue_t queue)
{
    (void)queue;
    if (!mb_blas_holds(mb_max(a->n, a->k)) ||
        !mb_blas_holds(mb_max(mb_max(a->lda, a->ldb), a->ldc)))
        return MAGMA_ERR_NOT_SUPPORTED;
    if (a->hermitian)
        cblas_zher2k(CblasColMajor, mb_blas_uplo(a->uplo), mb_blas_trans(a->trans), (blasint)a->n,
                     (blasint)a->k, MB_BLAS_SCALAR(a->alpha), a->A, (blasint)a->lda, a->B,
                     (blasint)a->ldb, MAGMA_Z_REAL(a->beta), a->C, (blasint)a->ldc);
    else
        cblas_zsyr2k(CblasColMajor, mb_blas_uplo(a->uplo), mb_blas_trans(a->trans), (blasint)a->n,
                     (blasint)a->k, MB_BLAS_SCALAR(a->alpha), a->A, (blasint)a->lda, a->B,
                     (blasint)a->ldb, MB_BLAS_SCALAR(a->beta), a->C, (blasint)a->ldc);
    return MAGMA_SUCCESS;
}
