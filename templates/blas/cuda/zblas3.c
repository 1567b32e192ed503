/* @precisions normal z -> s d c */
#include "blas/zblas3.h"

#include "blas/cuda/zpacked.h"
#include "cuda/cublas.h"
#include "tuning.h"

void mb_zsymm_cuda(mb_call *call, bool hermitian, magma_side_t side, magma_uplo_t uplo,
                   magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta,
                   mb_zmatrix C)
{
    const int arch = mb_call_arch(call);
    /* In z, arithmetic soon takes longer than reading A twice. */
    const int most = mb_tuned(MB_SYMM_THIN_COLUMNS, arch) / (sizeof alpha == 16 ? 4 : 1);
    if (side == MagmaLeft && C.n <= most && C.m >= mb_tuned(MB_SYMM_THIN_ROWS, arch) &&
        mb_zsymm_thin_fits(call)) {
        mb_zsymm_thin(call, hermitian, uplo, alpha, A, B, beta, C, NULL);
        return;
    }
    __typeof__(&cublasZsymm_64) const routines[] = {cublasZsymm_64, cublasZhemm_64};
    MB_CUBLAS(call, routines[hermitian], mb_cublas_side(side), mb_cublas_uplo(uplo), C.m, C.n,
              &alpha, A.data, A.ld, B.data, B.ld, &beta, C.data, C.ld);
}

/* The op() of the second factor. */
static magma_trans_t other_side(bool hermitian, magma_trans_t trans)
{
    return mb_transposes(trans) ? MagmaNoTrans : hermitian ? MagmaConjTrans : MagmaTrans;
}

/* In d and z, cuBLAS's gemm outruns its syrk on a large C. It takes the block between two halves.
 */
static void syrk_by_halves(mb_call *call, bool hermitian, magma_uplo_t uplo, magma_trans_t trans,
                           magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta,
                           mb_zmatrix C)
{
    const bool plain = !mb_transposes(trans), lower = uplo == MagmaLower;
    const magma_trans_t other = other_side(hermitian, trans);
    const int64_t half = mb_roundup(C.n / 2, 128);
    const mb_zmatrix first = mb_zmatrix_block(A, 0, 0, plain ? half : A.m, plain ? A.n : half),
                     second = mb_zmatrix_from(A, plain ? half : 0, plain ? 0 : half);
    mb_zsyrk(call, hermitian, uplo, trans, alpha, first, beta,
             mb_zmatrix_block(C, 0, 0, half, half));
    mb_zmatmul(call, trans, other, alpha, lower ? second : first, lower ? first : second, beta,
               mb_zmatrix_between(C, uplo, half));
    mb_zsyrk(call, hermitian, uplo, trans, alpha, second, beta, mb_zmatrix_from(C, half, half));
}

bool mb_zsyrk_columns_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix C)
{
    const bool lower = uplo == MagmaLower;
    const mb_zmatrix first = mb_zmatrix_lines(A, lower, 0, mb_min(C.m, C.n));
    const magma_trans_t trans = lower ? MagmaNoTrans : MagmaConjTrans;
    return mb_zpacked_try(call,
                          &(mb_zpacked_args){{trans, other_side(true, trans), MAGMA_Z_NEG_ONE,
                                              MAGMA_Z_ONE, lower ? A : first, lower ? first : A, C},
                                             uplo,
                                             true,
                                             .diagonal = 0});
}

void mb_zsyrk_cuda(mb_call *call, bool hermitian, magma_uplo_t uplo, magma_trans_t trans,
                   magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta, mb_zmatrix C)
{
    const int arch = mb_call_arch(call);
    const int64_t k = mb_transposes(trans) ? A.m : A.n;
    const magma_trans_t other = other_side(hermitian, trans);
    if (mb_zpacked_try(call,
                       &(mb_zpacked_args){
                           {trans, other, alpha, beta, A, A, C}, uplo, hermitian, .diagonal = 0}))
        return;
    if (sizeof(magma_zreal_t) == sizeof(double) && C.n >= mb_tuned(MB_SYRK_HALVES_N, arch) &&
        k >= mb_tuned(MB_SYRK_HALVES_K, arch)) {
        syrk_by_halves(call, hermitian, uplo, trans, alpha, A, beta, C);
        return;
    }
    const magma_zreal_t real_alpha = MAGMA_Z_REAL(alpha), real_beta = MAGMA_Z_REAL(beta);
#if MAGMA_Z_IS_COMPLEX
    /* cuBLAS lets a NaN in the diagonal's imaginary parts through. */
    if (hermitian && real_beta != 0)
        mb_ztrscale_real_diagonal_cuda(call, C);
#endif
    if (hermitian)
        MB_CUBLAS(call, cublasZherk_64, mb_cublas_uplo(uplo), mb_cublas_trans(trans), C.n, k,
                  &real_alpha, A.data, A.ld, &real_beta, C.data, C.ld);
    else
        MB_CUBLAS(call, cublasZsyrk_64, mb_cublas_uplo(uplo), mb_cublas_trans(trans), C.n, k,
                  &alpha, A.data, A.ld, &beta, C.data, C.ld);
}

void mb_ztrmm_cuda(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                   magma_diag_t diag, magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B)
{
    MB_CUBLAS(call, cublasZtrmm_64, mb_cublas_side(side), mb_cublas_uplo(uplo),
              mb_cublas_trans(trans), mb_cublas_diag(diag), B.m, B.n, &alpha, A.data, A.ld, B.data,
              B.ld, B.data, B.ld);
}
