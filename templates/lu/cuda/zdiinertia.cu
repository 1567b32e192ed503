// @precisions normal z -> s d c
#include "lu/zdiinertia.h"

#include "cuda/reduce.cuh"

constexpr int THREADS = 512;

// One block takes the whole diagonal.
static __global__ __launch_bounds__(THREADS) void zdiinertia_kernel(mb_zmatrix A, int *counts)
{
    await_inputs();
    int signs[2] = {};
    for (int64_t i = threadIdx.x; i < A.n; i += THREADS) {
        const magma_zreal_t d = real(A.data[i * (A.ld + 1)]);
        signs[0] += d > 0;
        signs[1] += d < 0;
    }
    sum_threads<THREADS>(signs, 1, THREADS);
    if (threadIdx.x == 0) {
        counts[0] = signs[0];
        counts[1] = signs[1];
        counts[2] = int(A.n) - signs[0] - signs[1];
    }
}

void mb_zdiinertia_cuda(mb_call *call, mb_zmatrix A, int *counts)
{
    launch(zdiinertia_kernel, {1, THREADS}, call, A, counts);
}
