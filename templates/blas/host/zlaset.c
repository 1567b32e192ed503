/* LAPACK's laset runs on one thread.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "host/blas.h"

void mb_zlaset_host(mb_call *call, magma_uplo_t uplo, magmaDoubleComplex offdiag,
                    magmaDoubleComplex diag, mb_zmatrix A)
{
    (void)call;
#pragma omp parallel for schedule(static, 8) if (A.m * A.n >= MB_PARALLEL_ELEMENTS)
    for (int64_t j = 0; j < A.n; j++) {
        const int64_t end = mb_rows_end(uplo, A.m, j);
        for (int64_t i = mb_rows_begin(uplo, A.m, j); i < end; i++)
            A.data[i + j * A.ld] = offdiag;
        if (j < A.m)
            A.data[j + j * A.ld] = diag;
    }
}
