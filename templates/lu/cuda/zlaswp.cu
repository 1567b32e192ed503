// Swaps depend on each other, so they are first turned into a permutation, which moves every
// element once.
// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/elements.cuh"
#include "lu/zlu.h"

namespace
{

constexpr int THREADS = 128, CHUNK = 1024;

// A thread follows one place back through all the swaps, which its block shares a chunk at a time.
// blockIdx.y is the member.
__global__ void zlaswp_trace_kernel(int n, bool backward, mb_integers all_pivots, int *sources)
{
    __shared__ int2 swaps[CHUNK];
    await_inputs();
    const magma_int_t *pivots = mb_integers_member(all_pivots, blockIdx.y);
    int place = int(grid_thread());
    for (int done = 0; done < n; done += CHUNK) {
        const int count = min(n - done, CHUNK);
        __syncthreads();
        for (int s = int(threadIdx.x); s < count; s += THREADS) {
            const int i = backward ? done + s : n - 1 - done - s;
            const magma_int_t pivot = pivots[i];
            swaps[s] = {i, pivot >= 1 && pivot <= n ? int(pivot) - 1 : i};
        }
        __syncthreads();
#pragma unroll 16
        for (int s = 0; s < count; s++) {
            const int2 swap = swaps[s];
            place = place == swap.x ? swap.y : place == swap.y ? swap.x : place;
        }
    }
    if (grid_thread() < n)
        sources[int64_t(blockIdx.y) * n + grid_thread()] = place;
}

__global__ void zlaswp_gather_kernel(bool of_rows, const int *sources, mb_zmatrix B,
                                     mb_zmatrix copy)
{
    await_inputs();
    each_element(MagmaFull, B, [&](int64_t i, int64_t j, int64_t k) {
        mb_zmatrix_member(copy, k)[i + j * copy.ld] = mb_zmatrix_member(
            B, k)[of_rows ? sources[k * B.m + i] + j * B.ld : i + sources[k * B.n + j] * B.ld];
    });
}

} // namespace

void mb_zlaswp_cuda(mb_call *call, magma_side_t side, bool backward, mb_integers pivots,
                    mb_zmatrix B)
{
    MB_SCOPE(call);
    const bool of_rows = side == MagmaLeft;
    const int64_t n = of_rows ? B.m : B.n, lines = of_rows ? B.n : B.m, members = B.stack.count;
    int *sources = scratch<int>(call, n * members);
    launch(zlaswp_trace_kernel,
           {dim3(unsigned(mb_ceildiv(n, THREADS)), unsigned(members)), THREADS}, call, int(n),
           backward, pivots, sources);
    for (int64_t line = 0; line < lines; line += MB_SWAPPED_LINES) {
        MB_SCOPE(call);
        const int64_t count = mb_min(lines - line, MB_SWAPPED_LINES);
        const mb_zmatrix part = of_rows ? mb_zmatrix_columns(B, line, count)
                                        : mb_zmatrix_block(B, line, 0, count, n),
                         copy = mb_zmatrix_scratch_stack(call, part.m, part.n, members);
        launch(zlaswp_gather_kernel, element_grid(part), call, of_rows, sources, part, copy);
        mb_zlacpy(call, MagmaFull, copy, part);
    }
}
