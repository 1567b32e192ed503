/* LAPACK's hetrd takes the whole matrix as the tail, with two precautions: its larfg overflows
 * before it has to, and OpenBLAS's complex products read one element past the end of a vector.
 * @precisions normal z -> s d c */
#include "eigen/zhetrd.h"

#include "blas/zblas.h"
#include "eigen/zheevd.h"
#include "host/blas.h"
#include "host/lapack.h"

enum { WORK_COLUMNS = 32 };

void mb_zhetrd_plan_host(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    (void)call;
    *plan = (mb_zhetrd_plan){.tail = a->n};
}

/* Reduces T, which is the matrix or a copy of it, at a safe scale. */
static void reduce(mb_call *call, const mb_zhetrd_args *a, mb_zmatrix T)
{
    magmaDoubleComplex *tau = mb_scratch(call, (WORK_COLUMNS + 2) * T.n, sizeof *tau);
    if (call->status)
        return;
    /* The eigensolver has scaled the matrix already. */
    const double found = a->negligible ? 1 : mb_zheevd_scaling_host(a->uplo, T).unit,
                 unit = isnan(found) ? 1 : found;
    mb_zheevd_divide_host(a->uplo, T, unit);
    lapack_int n = (lapack_int)T.n, ld = (lapack_int)T.ld, lwork = n * WORK_COLUMNS, info = 0;
    LAPACK_zhetrd(a->uplo == MagmaLower ? "L" : "U", &n, (void *)T.data, &ld, a->d,
                  n > 1 ? a->e : NULL, tau, tau + n, &lwork, &info);
    for (int64_t i = 0; i < T.n; i++) {
        mb_zelement *diagonal = T.data + i + i * T.ld;
        a->d[i] = (magma_zreal_t)(a->d[i] * unit);
        *diagonal = MAGMA_Z_MAKE(a->d[i], 0);
        if (i == T.n - 1)
            break;
        a->e[i] = (magma_zreal_t)(a->e[i] * unit);
        diagonal[a->uplo == MagmaLower ? 1 : T.ld] = MAGMA_Z_MAKE(a->e[i], 0);
        a->tau[i] = tau[i];
    }
}

void mb_zhetrd_tail_host(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    (void)plan;
    MB_SCOPE(call);
    const mb_zmatrix A = mb_zmatrix_of(a->A, a->n, a->n, a->lda);
    if (mb_blas_holds(A.ld) && !(MAGMA_Z_IS_COMPLEX && a->uplo == MagmaUpper)) {
        reduce(call, a, A);
        return;
    }
    /* The rows of an upper triangle are such vectors, so the copy has a spare column. */
    const mb_zmatrix copy = mb_zmatrix_columns(mb_zmatrix_scratch(call, A.n, A.n + 1), 0, A.n);
    mb_zlacpy(call, a->uplo, A, copy);
    reduce(call, a, copy);
    mb_zlacpy(call, a->uplo, copy, A);
}
