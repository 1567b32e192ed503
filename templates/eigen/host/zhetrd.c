/* LAPACK's hetrd takes the whole matrix as the tail.
 * @precisions normal z -> s d c */
#include "eigen/zhetrd.h"

#include "blas/zblas.h"
#include "host/blas.h"
#include "host/lapack.h"

enum { WORK_COLUMNS = 32 };

void mb_zhetrd_plan_host(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    (void)call;
    *plan = (mb_zhetrd_plan){.tail = a->n};
}

/* OpenBLAS's complex products read one element past the end of a vector. The rows of an upper
 * triangle are such vectors, so it is copied to a matrix with a spare column. */
static bool needs_copy(magma_uplo_t uplo, mb_zmatrix A)
{
    return !mb_blas_holds(A.ld) || (MAGMA_Z_IS_COMPLEX && uplo == MagmaUpper);
}

int64_t mb_zhetrd_host_bytes(const mb_call *call, magma_uplo_t uplo, mb_zmatrix A)
{
    const int64_t copy = needs_copy(uplo, A) ? mb_scratch_aligned(A.n) * (A.n + 1) : 0;
    return mb_on_host(call) ? (copy + (WORK_COLUMNS + 2) * A.n) * (int64_t)sizeof *A.data : 0;
}

/* Reduces T, which is the matrix or a copy of it. */
static void reduce(mb_call *call, const mb_zhetrd_args *a, mb_zmatrix T)
{
    magmaDoubleComplex *tau = mb_scratch(call, (WORK_COLUMNS + 2) * T.n, sizeof *tau);
    if (call->status)
        return;
    lapack_int n = (lapack_int)T.n, ld = (lapack_int)T.ld, lwork = n * WORK_COLUMNS, info = 0;
    LAPACK_zhetrd(a->uplo == MagmaLower ? "L" : "U", &n, (void *)T.data, &ld, a->d,
                  n > 1 ? a->e : NULL, tau, tau + n, &lwork, &info);
    for (int64_t i = 0; i < T.n - 1; i++)
        a->tau[i] = tau[i];
}

void mb_zhetrd_tail_host(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    (void)plan;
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
