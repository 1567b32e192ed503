// @precisions normal z -> s d c
#include "eigen/zstages.h"

#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int SIDE = MB_BAND, WARPS = 8, HELD = SIDE / WARPS;
static_assert(SIDE == WARP);

// A block takes a square tile, a lane a row of that, and a warp some columns.
__global__ __launch_bounds__(WARPS *WARP) void zstages_pair_kernel(const mb_zstages_pair p)
{
    __shared__ T v[SIDE][SIDE], s[SIDE][SIDE];
    const int lane = int(threadIdx.x) % WARP, left = int(threadIdx.x) / WARP * HELD;
    const int64_t i = int64_t(blockIdx.x) * SIDE + lane, k = p.V.n;
    await_inputs();
    T y[HELD], sums[HELD] = {};
#pragma unroll
    for (int c = 0; c < HELD; c++) {
        const int j = left + c;
        const bool exists = i < p.V.m && j < k;
        y[c] = exists ? p.Y.data[i + j * p.Y.ld] : T{};
        v[j][lane] = exists ? p.V.data[i + j * p.V.ld] : T{};
        s[j][lane] = lane < k && j < k ? p.S.data[lane + j * p.S.ld] : T{};
    }
    __syncthreads();
#pragma unroll
    for (int l = 0; l < SIDE; l++)
#pragma unroll
        for (int c = 0; c < HELD; c++)
            sums[c] = multiply_add(v[l][lane], s[left + c][l], sums[c]);
#pragma unroll
    for (int c = 0; c < HELD; c++)
        if (const int j = left + c; i < p.V.m && j < k) {
            p.copy_of_w.data[i + j * p.copy_of_w.ld] = p.Y.data[i + j * p.Y.ld] =
                multiply_add(magma_zreal_t(-0.5), sums[c], y[c]);
            p.copy_of_v.data[i + j * p.copy_of_v.ld] = v[j][lane];
            if (p.reflectors.data && i > j)
                p.reflectors.data[i + j * p.reflectors.ld] = v[j][lane];
        }
}

} // namespace

void mb_zstages_finish_pair(mb_call *call, const mb_zstages_pair *pair)
{
    launch(zstages_pair_kernel, {unsigned(mb_ceildiv(pair->V.m, SIDE)), WARPS * WARP}, call, *pair);
}
