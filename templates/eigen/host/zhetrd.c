/* @precisions normal z -> s d c */
#include "eigen/zhetrd.h"

#include "blas/zblas.h"
#include "host/blas.h"
#include "host/lapack.h"

enum { WORK_COLUMNS = 32 };

/* OpenBLAS's complex products read one element past the end of a vector. The rows of an upper
 * triangle are such vectors, so it is copied to a matrix with a spare column. */
static bool needs_copy(magma_uplo_t uplo, mb_zmatrix A)
{
    return !mb_blas_holds(A.ld) || (MAGMA_Z_IS_COMPLEX && uplo == MagmaUpper);
}

/* Reduces T, which is the matrix or a copy of it. */
static void reduce(mb_call *call, const mb_zhetrd_args *a, mb_zmatrix T)
{
    magmaDoubleComplex *tau = mb_scratch(call, (WORK_COLUMNS + 2) * T.n, sizeof *tau);
    if (mb_is_idle(call))
        return;
    lapack_int n = (lapack_int)T.n, ld = (lapack_int)T.ld, lwork = n * WORK_COLUMNS, info = 0;
    LAPACK_zhetrd(a->uplo == MagmaLower ? "L" : "U", &n, (void *)T.data, &ld, a->d,
                  n > 1 ? a->e : NULL, tau, tau + n, &lwork, &info);
    for (int64_t i = 0; i < T.n - 1; i++)
        a->tau[i] = tau[i];
}

void mb_zhetrd_host(mb_call *call, const mb_zhetrd_args *a)
{
    MB_SCOPE(call);
    const mb_zmatrix A = mb_zmatrix_of(a->A, a->n, a->n, a->lda);
    if (!needs_copy(a->uplo, A)) {
        reduce(call, a, A);
        return;
    }
    const mb_zmatrix copy = mb_zmatrix_columns(mb_zmatrix_scratch(call, A.n, A.n + 1), 0, A.n);
    mb_zlacpy(call, a->uplo, A, copy);
    reduce(call, a, copy);
    mb_zlacpy(call, a->uplo, copy, A);
}
