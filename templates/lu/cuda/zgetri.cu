// @precisions normal z -> s d c
#include "cuda/elements.cuh"
#include "lu/zlu.h"

static __global__ void zgetri_gather_kernel(const int *sources, mb_zmatrix A, mb_zmatrix B)
{
    await_inputs();
    each_element(MagmaFull, A, [&](int64_t i, int64_t j, int64_t) {
        B.data[i + j * B.ld] = sources[j] < 0 ? MAGMA_Z_MAKE(NAN, NAN)
                                              : mb_zmatrix_member(A, 0)[i + sources[j] * A.ld];
    });
}

void mb_zgetri_gather_cuda(mb_call *call, const int *sources, mb_zmatrix A, mb_zmatrix B)
{
    launch(zgetri_gather_kernel, element_grid(A), call, sources, A, B);
}
