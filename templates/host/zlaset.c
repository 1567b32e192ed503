/* LAPACK's laset runs on one thread.
 * @precisions normal z -> s d c */
#include "api/zlaset.h"

#include "host/blas.h"

magma_int_t mb_zlaset_host(magma_uplo_t uplo, int64_t m, int64_t n, magmaDoubleComplex offdiag,
                           magmaDoubleComplex diag, magmaDoubleComplex *A, int64_t lda,
                           magma_queue_t queue)
{
    (void)queue;
#pragma omp parallel for schedule(static, 8) if (m * n >= MB_PARALLEL_ELEMENTS)
    for (int64_t j = 0; j < n; j++) {
        const int64_t end = mb_rows_end(uplo, m, j);
        for (int64_t i = mb_rows_begin(uplo, m, j); i < end; i++)
            A[i + j * lda] = offdiag;
        if (j < m)
            A[j + j * lda] = diag;
    }
    return MAGMA_SUCCESS;
}
