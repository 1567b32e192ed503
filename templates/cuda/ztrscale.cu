// @precisions normal z -> s d c
#include "api/ztrscale.h"

#include "cuda/launch.cuh"

using T = magmaDoubleComplex;

// Neighbouring threads take neighbouring rows, so the accesses coalesce.
static __global__ void ztrscale_kernel(magma_uplo_t uplo, int64_t m, int64_t n, T beta, T *C,
                                       int64_t ldc, bool hermitian)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < n; j += gridDim.y)
        for (int64_t i = mb_rows_begin(uplo, m, j) + grid_thread(); i < mb_rows_end(uplo, m, j);
             i += grid_threads())
            C[i + j * ldc] = mb_ztrscale_element(beta, &C[i + j * ldc], hermitian && i == j);
}

magma_int_t mb_ztrscale_cuda(magma_uplo_t uplo, int64_t m, int64_t n, T beta, T *C, int64_t ldc,
                             bool hermitian, magma_queue_t queue)
{
    return launch(ztrscale_kernel, matrix_grid(m, n), queue, uplo, m, n, beta, C, ldc, hermitian);
}

static __global__ void ztrscale_diagonal_kernel(int64_t n, T *C, int64_t ldc)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < n; i += grid_threads())
        C[i + i * ldc] = MAGMA_Z_MAKE(MAGMA_Z_REAL(C[i + i * ldc]), 0);
}

magma_int_t mb_ztrscale_real_diagonal(int64_t n, T *C, int64_t ldc, magma_queue_t cuda_queue)
{
    return launch(ztrscale_diagonal_kernel, flat_grid(n), cuda_queue, n, C, ldc);
}
