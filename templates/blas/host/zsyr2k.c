/* @precisions normal z -> s d c */
#include "blas/zsyr2k.h"

#include "host/blas.h"

void mb_zsyr2k_host(mb_call *call, const mb_zsyr2k_args *a)
{
    const int64_t k = mb_zsyr2k_rank(a);
    if (!mb_blas_takes(call, mb_blas_holds(k) &&
                                 mb_blas_holds(mb_max(mb_max(a->A.ld, a->B.ld), a->C.ld))))
        return;
    if (a->hermitian)
        cblas_zher2k(CblasColMajor, mb_blas_uplo(a->uplo), mb_blas_trans(a->trans), (blasint)a->C.n,
                     (blasint)k, MB_BLAS_SCALAR(a->alpha), a->A.data, (blasint)a->A.ld, a->B.data,
                     (blasint)a->B.ld, MAGMA_Z_REAL(a->beta), a->C.data, (blasint)a->C.ld);
    else
        cblas_zsyr2k(CblasColMajor, mb_blas_uplo(a->uplo), mb_blas_trans(a->trans), (blasint)a->C.n,
                     (blasint)k, MB_BLAS_SCALAR(a->alpha), a->A.data, (blasint)a->A.ld, a->B.data,
                     (blasint)a->B.ld, MB_BLAS_SCALAR(a->beta), a->C.data, (blasint)a->C.ld);
}
