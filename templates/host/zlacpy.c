/* LAPACK's lacpy runs on one thread.
 * @precisions normal z -> s d c */
#include "api/zlacpy.h"

#include <string.h>

#include "host/blas.h"

magma_int_t mb_zlacpy_host(magma_uplo_t uplo, int64_t m, int64_t n, const magmaDoubleComplex *A,
                           int64_t lda, magmaDoubleComplex *B, int64_t ldb, magma_queue_t queue)
{
    (void)queue;
#pragma omp parallel for schedule(static, 8) if (m * n >= MB_PARALLEL_ELEMENTS)
    for (int64_t j = 0; j < n; j++) {
        const int64_t begin = mb_rows_begin(uplo, m, j), end = mb_rows_end(uplo, m, j);
        memmove(B + begin + j * ldb, A + begin + j * lda, (size_t)(end - begin) * sizeof *A);
    }
    return MAGMA_SUCCESS;
}
