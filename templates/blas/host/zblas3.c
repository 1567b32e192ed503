/* @precisions normal z -> s d c */
#include "blas/zblas3.h"

#include "blas/host/zblas_inline.h"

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

/* B = A^-1 B */
MB_VECTORIZED static void substitute(bool lower, bool unit, mb_zmatrix A, mb_zmatrix B)
{
    for (int64_t step = 0; step < B.m; step++) {
        const int64_t i = lower ? step : B.m - 1 - step, top = lower ? i + 1 : 0;
        const mb_zelement *column = A.data + i * A.ld;
        for (int64_t j = 0; j < B.n; j++) {
            mb_zelement *x = B.data + j * B.ld;
            x[i] = unit ? x[i] : MAGMA_Z_DIV(x[i], column[i]);
            mb_zblas_add_multiple(B.m - 1 - step, MAGMA_Z_NEGATE(x[i]), column + top, x + top);
        }
    }
}

void mb_ztrsm_host(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                   magma_diag_t diag, magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B)
{
    /* OpenBLAS would first pack A, under a lock. */
    const bool is_small = B.m * B.n <= 64 || (B.n == 1 && B.m <= 512);
    if (is_small && side == MagmaLeft && trans == MagmaNoTrans && MAGMA_Z_EQUAL(alpha, MAGMA_Z_ONE))
        substitute(uplo == MagmaLower, diag == MagmaUnit, A, B);
    else if (takes(call, A) && takes(call, B))
        cblas_ztrsm(CblasColMajor, mb_blas_side(side), mb_blas_uplo(uplo), mb_blas_trans(trans),
                    mb_blas_diag(diag), (blasint)B.m, (blasint)B.n, MB_BLAS_SCALAR(alpha),
                    MATRIX(A), MATRIX(B));
}

void mb_ztrmm_host(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                   magma_diag_t diag, magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B)
{
    if (takes(call, A) && takes(call, B))
        cblas_ztrmm(CblasColMajor, mb_blas_side(side), mb_blas_uplo(uplo), mb_blas_trans(trans),
                    mb_blas_diag(diag), (blasint)B.m, (blasint)B.n, MB_BLAS_SCALAR(alpha),
                    MATRIX(A), MATRIX(B));
}
