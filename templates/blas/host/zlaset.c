/* LAPACK's laset runs on one thread.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "host/blas.h"

static inline void set_column(magma_uplo_t uplo, magmaDoubleComplex offdiag,
                              magmaDoubleComplex diag, mb_zmatrix A, int64_t j)
{
    const int64_t end = mb_rows_end(uplo, A.m, j);
    for (int64_t i = mb_rows_begin(uplo, A.m, j); i < end; i++)
        A.data[i + j * A.ld] = offdiag;
    if (j < A.m)
        A.data[j + j * A.ld] = diag;
}

void mb_zlaset_host(mb_call *call, magma_uplo_t uplo, magmaDoubleComplex offdiag,
                    magmaDoubleComplex diag, mb_zmatrix A)
{
    MB_EACH(j, A.n, A.m * A.n >= mb_least_parallel(call), set_column(uplo, offdiag, diag, A, j));
}
