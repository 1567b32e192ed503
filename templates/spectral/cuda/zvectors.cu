// @precisions normal z -> c
#include "spectral/zvectors.h"

#include "cuda/elements.cuh"

static __global__ void zvectors_widen_kernel(mb_dmatrix from, mb_zmatrix to)
{
    await_inputs();
    each_element(MagmaFull, to, [&](int64_t i, int64_t j, int64_t k) {
        mb_zmatrix_member(to, k)[i + j * to.ld] =
            MAGMA_Z_MAKE(mb_dmatrix_member(from, k)[i + j * from.ld], 0);
    });
}

void mb_zvectors_widen_cuda(mb_call *call, mb_dmatrix from, mb_zmatrix to)
{
    launch(zvectors_widen_kernel, element_grid(to), call, from, to);
}
