// @precisions normal z -> s d c
#include "cuda/elements.cuh"
#include "lu/zlu.h"
#include "triangular/zfactors_scaled.h"

// One warp does it, since it nearly always reads only the diagonal.
static __global__ void zgetri_check_kernel(mb_zmatrix A, int *sources)
{
    await_inputs();
    if (mb_zfactors_lack_digits({int(threadIdx.x), WARP}, mb_zmatrix_alone(A, 0)))
        for (int64_t j = threadIdx.x; j < A.n; j += WARP)
            sources[j] = -1;
}

void mb_zgetri_check_cuda(mb_call *call, mb_zmatrix A, int *sources)
{
    launch(zgetri_check_kernel, {1, WARP}, call, A, sources);
}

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
