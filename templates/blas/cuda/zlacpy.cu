// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/launch.cuh"

// Neighbouring threads take neighbouring rows, so the loads and stores coalesce.
static __global__ void zlacpy_kernel(magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < A.n; j += gridDim.y)
        for (int64_t i = mb_rows_begin(uplo, A.m, j) + grid_thread(); i < mb_rows_end(uplo, A.m, j);
             i += grid_threads())
            B.data[i + j * B.ld] = A.data[i + j * A.ld];
}

void mb_zlacpy_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    launch(zlacpy_kernel, matrix_grid(A.m, A.n), call, uplo, A, B);
}
