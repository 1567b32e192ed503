/* LAPACK's linear systems: LU, Cholesky and LDL.
 * @precisions normal z -> s d c */
#include "layers/lapack/request.h"
#include "layers/zlapack_layer.h"

#define SQUARE mb_zmatrix_of(A, *n, *n, *lda)
#define SIDES mb_zmatrix_of(B, *n, *nrhs, *ldb)

void zgetrf_(const int *m, const int *n, magmaDoubleComplex *A, const int *lda, int *ipiv,
             int *info)
{
    MB_SERVE(mb_order(MB_LAPACK_LU_N, mb_min(*m, *n)),
             DRIVERS->getrf(*m, *n, A, *lda, MB_INTEGERS(ipiv, mb_min(*m, *n), MB_OUT), MB_NO_INFO),
             m, n, A, lda, ipiv, info);
}

void zgetrs_(const char *trans, const int *n, const int *nrhs, magmaDoubleComplex *A,
             const int *lda, int *ipiv, magmaDoubleComplex *B, const int *ldb, int *info)
{
    MB_SERVE(mb_order_and_sides(MB_LAPACK_APPLY_N, *n, *nrhs),
             DRIVERS->getrs(mb_trans(*trans), SQUARE, MB_INTEGERS(ipiv, *n, MB_IN), SIDES), trans,
             n, nrhs, A, lda, ipiv, B, ldb, info);
}

void zgetri_(const int *n, magmaDoubleComplex *A, const int *lda, int *ipiv,
             magmaDoubleComplex *work, const int *lwork, int *info)
{
    MB_SERVE_WITH_WORK(mb_order(MB_LAPACK_LU_N, *n), *lwork >= *n,
                       DRIVERS->getri(SQUARE, MB_INTEGERS(ipiv, *n, MB_IN)), n, A, lda, ipiv, work,
                       lwork, info);
}

void zgesv_(const int *n, const int *nrhs, magmaDoubleComplex *A, const int *lda, int *ipiv,
            magmaDoubleComplex *B, const int *ldb, int *info)
{
    MB_SERVE(mb_order(MB_LAPACK_LU_N, *n),
             DRIVERS->gesv(*n, *nrhs, A, *lda, MB_INTEGERS(ipiv, *n, MB_OUT), B, *ldb, MB_NO_INFO),
             n, nrhs, A, lda, ipiv, B, ldb, info);
}

void zpotrf_(const char *uplo, const int *n, magmaDoubleComplex *A, const int *lda, int *info)
{
    MB_SERVE(mb_order(MB_LAPACK_CHOLESKY_N, *n),
             DRIVERS->potrf(mb_uplo(*uplo), *n, A, *lda, MB_NO_INFO), uplo, n, A, lda, info);
}

void zpotrs_(const char *uplo, const int *n, const int *nrhs, magmaDoubleComplex *A, const int *lda,
             magmaDoubleComplex *B, const int *ldb, int *info)
{
    MB_SERVE(mb_order_and_sides(MB_LAPACK_APPLY_N, *n, *nrhs),
             DRIVERS->potrs(mb_uplo(*uplo), SQUARE, SIDES), uplo, n, nrhs, A, lda, B, ldb, info);
}

void zpotri_(const char *uplo, const int *n, magmaDoubleComplex *A, const int *lda, int *info)
{
    MB_SERVE(mb_order(MB_LAPACK_CHOLESKY_N, *n),
             DRIVERS->potri(mb_uplo(*uplo), *n, A, *lda, MB_NO_INFO), uplo, n, A, lda, info);
}

void zposv_(const char *uplo, const int *n, const int *nrhs, magmaDoubleComplex *A, const int *lda,
            magmaDoubleComplex *B, const int *ldb, int *info)
{
    MB_SERVE(mb_order(MB_LAPACK_CHOLESKY_N, *n),
             DRIVERS->posv(mb_uplo(*uplo), *n, *nrhs, A, *lda, B, *ldb, MB_NO_INFO), uplo, n, nrhs,
             A, lda, B, ldb, info);
}

void zhetrf_(const char *uplo, const int *n, magmaDoubleComplex *A, const int *lda, int *ipiv,
             magmaDoubleComplex *work, const int *lwork, int *info)
{
    MB_SERVE_WITH_WORK(
        mb_order(MB_LAPACK_LDL_N, *n), true,
        DRIVERS->hetrf(mb_uplo(*uplo), *n, A, *lda, MB_INTEGERS(ipiv, *n, MB_OUT), MB_NO_INFO),
        uplo, n, A, lda, ipiv, work, lwork, info);
}

void zhesv_(const char *uplo, const int *n, const int *nrhs, magmaDoubleComplex *A, const int *lda,
            int *ipiv, magmaDoubleComplex *B, const int *ldb, magmaDoubleComplex *work,
            const int *lwork, int *info)
{
    MB_SERVE_WITH_WORK(mb_order(MB_LAPACK_LDL_N, *nrhs > 0 ? *n : 0), true,
                       DRIVERS->hesv(mb_uplo(*uplo), SQUARE, MB_INTEGERS(ipiv, *n, MB_OUT), SIDES),
                       uplo, n, nrhs, A, lda, ipiv, B, ldb, work, lwork, info);
}
