// A block takes a member, and a warp some of its columns.
// @precisions normal z -> s d c
#include "vbatched/zvbatched.h"

#include "blas/zheadroom.h"
#include "cuda/scalar.cuh"

namespace
{

using Real = magma_zreal_t;

constexpr int WARPS = 8;

__device__ Real scale_of(const mb_zmatrix &A)
{
    __shared__ mb_zheadroom_sizes of_warps[WARPS];
    const int lane = int(threadIdx.x) % WARP, warp = int(threadIdx.x) / WARP;
    mb_zheadroom_sizes sizes = {0, DBL_MAX};
    for (int64_t i = lane; i < A.m; i += WARP)
#pragma unroll 8
        for (int64_t j = warp; j < A.n; j += WARPS)
            sizes = mb_zheadroom_joined(sizes, mb_zheadroom_sizes_of(A.data[i + j * A.ld]));
    sizes = combine_lanes(WARP, sizes, [](auto a, auto b) { return mb_zheadroom_joined(a, b); });
    if (lane == 0)
        of_warps[warp] = sizes;
    __syncthreads();
    for (const mb_zheadroom_sizes &other : of_warps)
        sizes = mb_zheadroom_joined(sizes, other);
    return mb_zheadroom_exact_scale(sizes, mb_zheadroom_shrink(A.m));
}

__global__ __launch_bounds__(WARPS *WARP) void zheadroom_vbatched_kernel(mb_zvbatched all,
                                                                         Real *scales, bool undo)
{
    const int64_t k = blockIdx.x;
    await_inputs();
    const mb_zmatrix A = mb_zvbatched_member(all, k);
    const Real scale = undo ? 1 / scales[k] : scale_of(A);
    if (!undo && threadIdx.x == 0)
        scales[k] = scale;
    for (int64_t j = threadIdx.x / WARP; j < A.n && scale != 1; j += WARPS)
        mb_zheadroom_multiply({A.data + j * A.ld, undo ? mb_min(j + 1, A.m) : A.m, 1, A.stack},
                              scale, threadIdx.x % WARP, WARP);
}

} // namespace

bool mb_zheadroom_vbatched_cuda(mb_call *call, const mb_zgetrf_vbatched_args *a,
                                magma_zreal_t *scales, bool undo)
{
    // The kernel for short panels makes its own room.
    if (mb_max(a->max_m, a->max_n) <= MB_VBATCHED_PANEL)
        return false;
    launch(zheadroom_vbatched_kernel, {unsigned(a->count), WARPS * WARP}, call, a->A, scales, undo);
    return true;
}
