#include "permutation.h"

#include "cuda/launch.cuh"

constexpr int THREADS = 128, CHUNK = 1024;

// A thread follows one place back through all the swaps, which its block shares a chunk at a time.
// blockIdx.y is the member.
static __global__ void permutation_kernel(int n, bool backward, mb_integers all_pivots,
                                          int *sources)
{
    __shared__ int2 swaps[CHUNK];
    await_inputs();
    const magma_int_t *pivots = mb_integers_member(all_pivots, blockIdx.y);
    int place = int(grid_thread());
    bool is_valid = true;
    for (int done = 0; done < n; done += CHUNK) {
        const int count = min(n - done, CHUNK);
        for (int s = int(threadIdx.x); s < count; s += THREADS) {
            const int i = backward ? done + s : n - 1 - done - s;
            const magma_int_t pivot = pivots[i];
            is_valid &= mb_is_pivot(pivot, n);
            swaps[s] = {i, is_valid ? int(pivot) - 1 : i};
        }
        __syncthreads();
#pragma unroll 16
        for (int s = 0; s < count; s++) {
            const int2 swap = swaps[s];
            place = place == swap.x ? swap.y : place == swap.y ? swap.x : place;
        }
        is_valid = __syncthreads_and(is_valid);
    }
    if (grid_thread() < n)
        sources[int64_t(blockIdx.y) * n + grid_thread()] = is_valid ? place : -1;
}

void mb_permutation_cuda(mb_call *call, int64_t n, bool backward, mb_integers pivots, int *sources)
{
    launch(permutation_kernel,
           {dim3(unsigned(mb_ceildiv(n, THREADS)), unsigned(pivots.stack.count)), THREADS}, call,
           int(n), backward, pivots, sources);
}

static __global__ void pivots_from_zero_kernel(int64_t n, mb_integers pivots, magma_int_t *to,
                                               magma_int_t *info)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < n * pivots.stack.count; i += grid_threads())
        mb_pivot_from_zero(n, pivots.data, to, info, i);
}

void mb_pivots_from_zero_cuda(mb_call *call, int64_t n, mb_integers pivots, magma_int_t *to,
                              magma_int_t *info)
{
    launch(pivots_from_zero_kernel, flat_grid(n * pivots.stack.count), call, n, pivots, to, info);
}
