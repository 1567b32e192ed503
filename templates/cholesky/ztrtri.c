/* @precisions normal z -> s d c */
#include "magmablas/ztrtri.h"

#include "blas/zblas3.h"
#include "check.h"
#include "cholesky/zcholesky.h"
#include "magma/report.h"
#include "tuning.h"

mb_zmatrix mb_ztrtri_scratch(mb_call *call, int64_t n)
{
    const int64_t order =
        call->status ? 0 : mb_min(n, mb_tuned(MB_INVERSE_BLOCK, mb_call_arch(call)));
    return mb_zmatrix_scratch(call, order, order);
}

/* Solves X A = I. */
static void invert_block(mb_call *call, magma_uplo_t uplo, magma_diag_t diag, mb_zmatrix A,
                         mb_zmatrix X)
{
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ONE, X);
    mb_ztrsm(call, MagmaRight, uplo, MagmaNoTrans, diag, MAGMA_Z_ONE, A, X);
    const int64_t i = diag == MagmaUnit && uplo == MagmaLower,
                  j = diag == MagmaUnit && uplo == MagmaUpper;
    mb_zlacpy(call, uplo, mb_zmatrix_from(X, i, j), mb_zmatrix_from(A, i, j));
}

/* By halves. The block between them is multiplied by the inverse of the half on its left, and
 * solved with the other half itself. That keeps X A - I small, which getri needs. */
static void invert(mb_call *call, magma_uplo_t uplo, magma_diag_t diag, mb_zmatrix A,
                   mb_zmatrix work)
{
    if (A.n <= work.n) {
        invert_block(call, uplo, diag, A, mb_zmatrix_block(work, 0, 0, A.n, A.n));
        return;
    }
    const int64_t k = mb_roundup(A.n / 2, work.n);
    const mb_zmatrix leading = mb_zmatrix_block(A, 0, 0, k, k), trailing = mb_zmatrix_from(A, k, k),
                     between = mb_zmatrix_between(A, uplo, k);
    const mb_zmatrix left = uplo == MagmaLower ? trailing : leading,
                     right = uplo == MagmaLower ? leading : trailing;
    invert(call, uplo, diag, left, work);
    mb_ztrmm(call, MagmaLeft, uplo, MagmaNoTrans, diag, MAGMA_Z_NEG_ONE, left, between);
    mb_ztrsm(call, MagmaRight, uplo, MagmaNoTrans, diag, MAGMA_Z_ONE, right, between);
    invert(call, uplo, diag, right, work);
}

void mb_ztrtri(mb_call *call, magma_uplo_t uplo, magma_diag_t diag, mb_zmatrix A, mb_zmatrix work,
               magma_int_t *info)
{
    if (diag == MagmaUnit)
        mb_clear(call, info, sizeof *info);
    else
        MB_RUN(call, mb_ztrtri_first_zero_cuda, mb_ztrtri_first_zero_host, A, info);
    if (!call->status && A.n > 0)
        invert(call, uplo, diag, A, work);
}

magma_int_t magmablas_ztrtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_int_t *dinfo,
                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), mb_is_diag(diag), n >= 0,
                                                 MB_MATRIX(queue, A, n == 0),
                                                 MB_ARRAY(queue, dinfo, false), queue));
    mb_ztrtri(&call, uplo, diag, A, mb_ztrtri_scratch(&call, n), dinfo);
    return mb_report(__func__, mb_call_end(&call));
}
