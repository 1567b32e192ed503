// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/scalar.cuh"

// Neighbouring threads take neighbouring rows, so the accesses coalesce.
static __global__ void ztrscale_kernel(magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                                       mb_zmatrix C)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < C.n; j += gridDim.y)
        for (int64_t i = mb_rows_begin(uplo, C.m, j) + grid_thread(); i < mb_rows_end(uplo, C.m, j);
             i += grid_threads())
            C.data[i + j * C.ld] =
                real_if(hermitian && i == j, mb_zscaled_old(beta, C.data, i + j * C.ld));
}

void mb_ztrscale_cuda(mb_call *call, magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                      mb_zmatrix C)
{
    launch(ztrscale_kernel, matrix_grid(C.m, C.n), call, uplo, hermitian, beta, C);
}

#if MAGMA_Z_IS_COMPLEX
static __global__ void ztrscale_diagonal_kernel(mb_zmatrix C)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < C.n; i += grid_threads())
        C.data[i + i * C.ld] = real_if(true, C.data[i + i * C.ld]);
}

void mb_ztrscale_real_diagonal_cuda(mb_call *call, mb_zmatrix C)
{
    launch(ztrscale_diagonal_kernel, flat_grid(C.n), call, C);
}
#endif
