// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/elements.cuh"

static __global__ void zlacpy_kernel(const magma_int_t *info, magma_uplo_t uplo, mb_zmatrix A,
                                     mb_zmatrix B)
{
    await_inputs();
    if (info && *info)
        return;
    each_element(uplo, A, [&](int64_t i, int64_t j, int64_t k) {
        mb_zmatrix_member(B, k)[i + j * B.ld] = mb_zmatrix_member(A, k)[i + j * A.ld];
    });
}

void mb_zlacpy_cuda(mb_call *call, const magma_int_t *info, magma_uplo_t uplo, mb_zmatrix A,
                    mb_zmatrix B)
{
    launch(zlacpy_kernel, element_grid(A), call, info, uplo, A, B);
}
