/* @precisions normal z -> s d c */
#include "api/ztrscale.h"

#include "host/blas.h"

magma_int_t mb_ztrscale_host(magma_uplo_t uplo, int64_t m, int64_t n, magmaDoubleComplex beta,
                             magmaDoubleComplex *C, int64_t ldc, bool hermitian,
                             magma_queue_t queue)
{
    (void)queue;
#pragma omp parallel for schedule(static, 8) if (m * n >= MB_PARALLEL_ELEMENTS)
    for (int64_t j = 0; j < n; j++) {
        const int64_t end = mb_rows_end(uplo, m, j);
        for (int64_t i = mb_rows_begin(uplo, m, j); i < end; i++)
            C[i + j * ldc] = mb_ztrscale_element(beta, &C[i + j * ldc], hermitian && i == j);
    }
    return MAGMA_SUCCESS;
}
