/* @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "check.h"
#include "cholesky/zcholesky.h"
#include "lu/zlu.h"
#include "magma/report.h"
#include "magmablas/zgetrf.h"

/* Solves X L = U^-1 from the last columns back. Those of L move to `work` to make room for X. */
static void divide_by_lower(mb_call *call, mb_zmatrix A, mb_zmatrix work)
{
    for (int64_t j = (A.n - 1) / work.n * work.n; j >= 0; j -= work.n) {
        const int64_t count = mb_min(work.n, A.n - j), after = A.n - j - count;
        const mb_zmatrix X = mb_zmatrix_columns(A, j, count),
                         L = mb_zmatrix_block(work, 0, 0, A.n - j, count);
        /* With the diagonal, which cuBLAS's trsm reads though it is a unit one. */
        mb_zlacpy(call, MagmaLower, mb_zmatrix_from(X, j, 0), L);
        mb_zlaset(call, MagmaLower, MAGMA_Z_ZERO, MAGMA_Z_ZERO, mb_zmatrix_from(X, j + 1, 0));
        if (after > 0)
            mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE,
                       mb_zmatrix_columns(A, j + count, after), mb_zmatrix_from(L, count, 0),
                       MAGMA_Z_ONE, X);
        mb_ztrsm(call, MagmaRight, MagmaLower, MagmaNoTrans, MagmaUnit, MAGMA_Z_ONE,
                 mb_zmatrix_block(L, 0, 0, count, count), X);
    }
}

void mb_zgetri(mb_call *call, mb_zmatrix A, const magma_int_t *pivots, magma_int_t *info)
{
    const mb_zmatrix square = mb_ztrtri_scratch(call, A.n),
                     columns = mb_zmatrix_scratch(call, A.n, square.n);
    mb_zlaswp_reserve(call, A.n, A.n, A.stack);
    mb_ztrtri(call, MagmaUpper, MagmaNonUnit, A, square, info);
    if (call->status || A.n == 0)
        return;
    divide_by_lower(call, A, columns);
    MB_RUN(call, mb_zlaswp_cuda, mb_zlaswp_host, MagmaRight, true, mb_integers_single(pivots), A);
}

magma_int_t magmablas_zgetri(magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             const magma_int_t *dipiv, magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call = mb_call_begin(queue, MB_CHECK(n >= 0, MB_MATRIX(queue, A, n == 0),
                                                 MB_ARRAY(queue, dipiv, n == 0),
                                                 MB_ARRAY(queue, dinfo, false), queue));
    mb_zgetri(&call, A, dipiv, dinfo);
    return mb_report(__func__, mb_call_end(&call));
}
