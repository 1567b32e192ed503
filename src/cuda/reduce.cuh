// Sums within a thread block, in a fixed order.
#pragma once

#include "cuda/scalar.cuh"

// Sums each value over the threads whose numbers differ only in the bits from `low` up to, but
// without, `high`. The thread with none of those bits set gets the totals.
template <int THREADS, int N, class T>
__device__ inline void sum_threads(T (&values)[N], int low, int high)
{
    combine_lanes(low, min(high, WARP), values, Add{});
    const int thread = int(threadIdx.x), step = max(low, WARP);
    if (step >= high)
        return;
    __shared__ T shares[N][THREADS];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < N; k++)
        shares[k][thread] = values[k];
    __syncthreads();
    if ((thread & (high - low)) == 0)
        for (int other = thread + step; other < thread + high; other += step)
#pragma unroll
            for (int k = 0; k < N; k++)
                values[k] = values[k] + shares[k][other];
}
