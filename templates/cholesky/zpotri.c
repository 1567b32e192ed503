/* @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "check.h"
#include "cholesky/zcholesky.h"
#include "magma/report.h"
#include "magmablas/zpotrf.h"

/* Replaces L by L^H L, or U by U U^H, by halves. */
static void multiply_out(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix work)
{
    const bool lower = uplo == MagmaLower;
    const magma_trans_t trans = lower ? MagmaConjTrans : MagmaNoTrans;
    if (A.n <= work.n) {
        const mb_zmatrix full = mb_zmatrix_block(work, 0, 0, A.n, A.n);
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, full);
        mb_zlacpy(call, uplo, A, full);
        mb_zsyrk(call, true, uplo, trans, MAGMA_Z_ONE, full, MAGMA_Z_ZERO, A);
        return;
    }
    const int64_t k = mb_roundup(A.n / 2, work.n);
    const mb_zmatrix leading = mb_zmatrix_block(A, 0, 0, k, k), trailing = mb_zmatrix_from(A, k, k),
                     between = mb_zmatrix_between(A, uplo, k);
    multiply_out(call, uplo, leading, work);
    mb_zsyrk(call, true, uplo, trans, MAGMA_Z_ONE, between, MAGMA_Z_ONE, leading);
    mb_ztrmm(call, lower ? MagmaLeft : MagmaRight, uplo, MagmaConjTrans, MagmaNonUnit, MAGMA_Z_ONE,
             trailing, between);
    multiply_out(call, uplo, trailing, work);
}

void mb_zpotri(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    const mb_zmatrix work = mb_ztrtri_scratch(call, A.n);
    mb_ztrtri(call, uplo, MagmaNonUnit, A, work, info);
    if (!call->status)
        multiply_out(call, uplo, A, work);
}

magma_int_t magmablas_zpotri(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX(queue, A, n == 0),
                                      MB_ARRAY(queue, dinfo, false), queue));
    mb_zpotri(&call, uplo, A, dinfo);
    return mb_report(__func__, mb_call_end(&call));
}
