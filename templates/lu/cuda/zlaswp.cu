// @precisions normal z -> s d c
#include "lu/zlu.h"

#include "cuda/launch.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int COLUMNS = 4;

// Swaps depend on each other, so thread t first follows row t of the block through all of them,
// in both directions. It then moves two elements of each column at once: the one that comes to that
// row, and the one that goes from there to below the block.
__global__ __launch_bounds__(MB_LU_WIDEST) void zlaswp_kernel(const magma_int_t *pivots,
                                                              int64_t top, int count, mb_zmatrix B)
{
    __shared__ int others[MB_LU_WIDEST];
    const int row = int(threadIdx.x);
    await_inputs();
    if (row < count)
        others[row] = int(pivots[top + row] - 1 - top);
    __syncthreads();
    int source = row, target = row;
    const auto swapped = [&](int place, int i) {
        return place == i ? others[i] : place == others[i] ? i : place;
    };
#pragma unroll 8
    for (int i = 0; i < count; i++) {
        target = swapped(target, i);
        source = swapped(source, count - 1 - i);
    }
    for (int64_t j = int64_t(blockIdx.x) * COLUMNS; j < B.n; j += int64_t(gridDim.x) * COLUMNS) {
        T *const x = B.data + top + j * B.ld;
        const int columns = row < count ? int(mb_min(COLUMNS, B.n - j)) : 0;
        T comes[COLUMNS], goes[COLUMNS];
#pragma unroll
        for (int c = 0; c < COLUMNS; c++) {
            comes[c] = c < columns ? x[source + c * B.ld] : T{};
            goes[c] = c < columns ? x[row + c * B.ld] : T{};
        }
        __syncthreads();
#pragma unroll
        for (int c = 0; c < COLUMNS; c++) {
            if (c < columns)
                x[row + c * B.ld] = comes[c];
            if (c < columns && target >= count)
                x[target + c * B.ld] = goes[c];
        }
    }
}

} // namespace

bool mb_zlaswp_cuda(mb_call *call, const mb_zlu *lu, mb_zmatrix B)
{
    const int64_t count = lu->right - lu->left,
                  blocks = mb_min(mb_ceildiv(B.n, COLUMNS),
                                  4 * int64_t(device_of(call)->multiprocessors));
    launch(zlaswp_kernel, {unsigned(blocks), unsigned(mb_roundup(count, WARP))}, call,
           lu->pivots.data, lu->left, int(count), B);
    return true;
}
