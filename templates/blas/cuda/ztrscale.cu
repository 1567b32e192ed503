// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/elements.cuh"
#include "cuda/scalar.cuh"

static __global__ void ztrscale_kernel(magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                                       mb_zmatrix C)
{
    await_inputs();
    each_element(uplo, C, [&](int64_t i, int64_t j, int64_t k) {
        magmaDoubleComplex *c = mb_zmatrix_member(C, k) + i + j * C.ld;
        *c = real_if(hermitian && i == j, mb_zscaled_old(beta, c, 0));
    });
}

void mb_ztrscale_cuda(mb_call *call, magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                      mb_zmatrix C)
{
    launch(ztrscale_kernel, element_grid(C), call, uplo, hermitian, beta, C);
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
