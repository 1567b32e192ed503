/* @precisions normal z -> s d c */
#include "svd/zgebrd.h"

#include "blas/zblas.h"
#include "host/blas.h"
#include "host/lapack.h"

enum { WORK_COLUMNS = 32 };

void mb_zgebrd_host(mb_call *call, const mb_zgebrd_args *a)
{
    MB_SCOPE(call);
    /* OpenBLAS's complex products read one element past the end of a row, so a copy has a spare
     * column. */
    const bool copies = MAGMA_Z_IS_COMPLEX || !mb_blas_holds(a->A.ld);
    const mb_zmatrix A =
        copies ? mb_zmatrix_columns(mb_zmatrix_scratch(call, a->A.m, a->A.n + 1), 0, a->A.n) : a->A;
    const int64_t length = WORK_COLUMNS * (A.m + A.n);
    magmaDoubleComplex *work = mb_scratch(call, length + A.m + A.n, sizeof *work);
    if (mb_is_idle(call) || !mb_blas_takes(call, mb_blas_holds(length)))
        return;
    if (copies)
        mb_zlacpy(call, MagmaFull, a->A, A);
    lapack_int m = (lapack_int)A.m, n = (lapack_int)A.n, ld = (lapack_int)A.ld,
               lwork = (lapack_int)length, info = 0;
    LAPACK_zgebrd(&m, &n, (void *)A.data, &ld, a->d.data, a->e.data, (void *)a->tauq.data,
                  (void *)a->taup.data, work, &lwork, &info);
    if (copies)
        mb_zlacpy(call, MagmaFull, A, a->A);
}
