// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/elements.cuh"

static __global__ void zflag_kernel(mb_zmatrix A, magma_zreal_t limit, magma_int_t *info)
{
    await_inputs();
    each_element(MagmaFull, A, [&](int64_t i, int64_t j, int64_t k) {
        if (mb_zflag_is_beyond(mb_zmatrix_member(A, k)[i + j * A.ld], limit))
            info[k] = 1;
    });
}

void mb_zflag_beyond_cuda(mb_call *call, mb_zmatrix A, magma_zreal_t limit, magma_int_t *info)
{
    launch(zflag_kernel, element_grid(A), call, A, limit, info);
}
