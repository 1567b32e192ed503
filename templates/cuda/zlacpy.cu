// @precisions normal z -> s d c
#include "api/zlacpy.h"

#include "cuda/launch.cuh"

// Neighbouring threads take neighbouring rows, so the loads and stores coalesce.
static __global__ void zlacpy_kernel(magma_uplo_t uplo, int64_t m, int64_t n,
                                     const magmaDoubleComplex *A, int64_t lda,
                                     magmaDoubleComplex *B, int64_t ldb)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < n; j += gridDim.y)
        for (int64_t i = mb_rows_begin(uplo, m, j) + grid_thread(); i < mb_rows_end(uplo, m, j);
             i += grid_threads())
            B[i + j * ldb] = A[i + j * lda];
}

magma_int_t mb_zlacpy_cuda(magma_uplo_t uplo, int64_t m, int64_t n, const magmaDoubleComplex *A,
                           int64_t lda, magmaDoubleComplex *B, int64_t ldb, magma_queue_t queue)
{
    return launch(zlacpy_kernel, matrix_grid(m, n), queue, uplo, m, n, A, lda, B, ldb);
}
