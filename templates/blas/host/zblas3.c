/* @precisions normal z -> s d c */
#include "blas/zblas3.h"

#include "host/blas.h"

#define MATRIX(A) (A).data, (blasint)(A).ld

static bool takes(mb_call *call, mb_zmatrix A)
{
    return mb_blas_takes(call, mb_blas_holds(A.n) && mb_blas_holds(A.ld));
}

void mb_zsymm_host(mb_call *call, bool hermitian, magma_side_t side, magma_uplo_t uplo,
                   magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta,
                   mb_zmatrix C)
{
    __typeof__(&cblas_zsymm) const routines[] = {cblas_zsymm, cblas_zhemm};
    if (takes(call, A) && takes(call, B) && takes(call, C))
        routines[hermitian](CblasColMajor, mb_blas_side(side), mb_blas_uplo(uplo), (blasint)C.m,
                            (blasint)C.n, MB_BLAS_SCALAR(alpha), MATRIX(A), MATRIX(B),
                            MB_BLAS_SCALAR(beta), MATRIX(C));
}

void mb_zsyrk_host(mb_call *call, bool hermitian, magma_uplo_t uplo, magma_trans_t trans,
                   magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta, mb_zmatrix C)
{
    const blasint k = (blasint)(mb_transposes(trans) ? A.m : A.n);
    if (!takes(call, A) || !takes(call, C))
        return;
    if (hermitian)
        cblas_zherk(CblasColMajor, mb_blas_uplo(uplo), mb_blas_trans(trans), (blasint)C.n, k,
                    MAGMA_Z_REAL(alpha), MATRIX(A), MAGMA_Z_REAL(beta), MATRIX(C));
    else
        cblas_zsyrk(CblasColMajor, mb_blas_uplo(uplo), mb_blas_trans(trans), (blasint)C.n, k,
                    MB_BLAS_SCALAR(alpha), MATRIX(A), MB_BLAS_SCALAR(beta), MATRIX(C));
}

void mb_ztrmm_host(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                   magma_diag_t diag, magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B)
{
    if (takes(call, A) && takes(call, B))
        cblas_ztrmm(CblasColMajor, mb_blas_side(side), mb_blas_uplo(uplo), mb_blas_trans(trans),
                    mb_blas_diag(diag), (blasint)B.m, (blasint)B.n, MB_BLAS_SCALAR(alpha),
                    MATRIX(A), MATRIX(B));
}
