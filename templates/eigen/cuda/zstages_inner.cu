// U^H Y for a panel of the first stage. If its error is large, the update is no longer a
// similarity. In one long chain of additions, the roundings of equal terms would all go the same
// way, so the chains here are short. They run upwards, because the largest terms are in the first
// rows.
// @precisions normal z -> s d c
#include "eigen/zstages.h"

#include "cuda/launch.cuh"
#include "cuda/wide.cuh"

namespace
{

using T = magmaDoubleComplex;
using Sum = Widened<T>;

constexpr int WARPS = 8, THREADS = WARPS * WARP, SIDE = MB_BAND, HELD = SIDE / WARPS;
static_assert(SIDE == WARP);

// A block sums over `rows` rows, a square tile at a time. A lane has a row of the result, and a
// warp some of its columns.
__global__ __launch_bounds__(THREADS) void zstages_parts_kernel(mb_zmatrix U, mb_zmatrix Y,
                                                                int rows, Sum *parts)
{
    __shared__ T u[SIDE][SIDE + 1], y[SIDE][SIDE];
    const int lane = int(threadIdx.x) % WARP, left = int(threadIdx.x) / WARP * HELD;
    const int64_t first = int64_t(blockIdx.x) * rows;
    Sum totals[HELD] = {};
    await_inputs();
    for (int64_t i = first + rows - SIDE + lane; i >= first; i -= SIDE) {
#pragma unroll
        for (int c = 0; c < HELD; c++) {
            const int j = left + c;
            const bool exists = i < U.m && j < U.n;
            u[j][lane] = exists ? conj(U.data[i + j * U.ld]) : T{};
            y[j][lane] = exists ? Y.data[i + j * Y.ld] : T{};
        }
        __syncthreads();
        Sum sums[HELD] = {};
#pragma unroll 8
        for (int l = SIDE - 1; l >= 0; l--)
#pragma unroll
            for (int c = 0; c < HELD; c++)
                sums[c] = multiply_add(widened(u[lane][l]), widened(y[left + c][l]), sums[c]);
#pragma unroll
        for (int c = 0; c < HELD; c++)
            totals[c] = totals[c] + sums[c];
        __syncthreads();
    }
#pragma unroll
    for (int c = 0; c < HELD; c++)
        parts[(blockIdx.x * SIDE + left + c) * SIDE + lane] = totals[c];
}

// A block takes a column, and its warps take turns at the parts.
__global__ __launch_bounds__(THREADS) void zstages_total_kernel(const Sum *parts, int count,
                                                                mb_zmatrix S)
{
    __shared__ Sum of_warps[WARPS][SIDE];
    const int i = int(threadIdx.x) % WARP, warp = int(threadIdx.x) / WARP, j = int(blockIdx.x);
    Sum sum = {};
    await_inputs();
#pragma unroll 8
    for (int part = count - 1 - warp; part > 0; part -= WARPS)
        sum = sum + parts[(part * SIDE + j) * SIDE + i];
    of_warps[warp][i] = sum;
    __syncthreads();
    if (warp > 0 || i >= S.m)
        return;
#pragma unroll
    for (int other = 1; other < WARPS; other++)
        sum = sum + of_warps[other][i];
    S.data[i + j * S.ld] = converted<T>(sum + parts[j * SIDE + i]);
}

constexpr int MOST_PARTS = 128;

int64_t part_rows(int64_t m)
{
    return mb_roundup(mb_ceildiv(m, MOST_PARTS), SIDE);
}

} // namespace

int64_t mb_zstages_inner_bytes(int64_t m)
{
    return mb_min(mb_ceildiv(m, SIDE), MOST_PARTS) * SIDE * SIDE * int64_t(sizeof(Sum));
}

void mb_zstages_inner(mb_call *call, mb_zmatrix U, mb_zmatrix Y, mb_zmatrix S)
{
    MB_SCOPE(call);
    const int rows = int(part_rows(U.m)), count = int(mb_ceildiv(U.m, rows));
    Sum *parts = scratch<Sum>(call, int64_t(count) * SIDE * SIDE);
    launch(zstages_parts_kernel, {unsigned(count), THREADS}, call, U, Y, rows, parts);
    launch(zstages_total_kernel, {unsigned(S.n), THREADS}, call, parts, count, S);
}
