// @precisions normal z -> s d c
#include "ldl/zldl.h"

#include "cuda/launch.cuh"

// A block takes a member.
static __global__ void zinertia_kernel(const __grid_constant__ mb_zldl f, int *counts)
{
    __shared__ int of_kinds[MB_INERTIA_KINDS];
    if (threadIdx.x < MB_INERTIA_KINDS)
        of_kinds[threadIdx.x] = 0;
    __syncthreads();
    await_inputs();
    for (int64_t k = threadIdx.x; k < f.A.n; k += blockDim.x)
        atomicAdd(of_kinds + mb_zinertia_kind(&f, blockIdx.x, k), 1);
    __syncthreads();
    if (threadIdx.x == 0)
        mb_zinertia_store(of_kinds, counts + 3 * blockIdx.x);
}

void mb_zinertia_cuda(mb_call *call, const mb_zldl *f, int *counts)
{
    launch(zinertia_kernel,
           {unsigned(f->A.stack.count), unsigned(mb_min(mb_roundup(f->A.n, 32), 512))}, call, *f,
           counts);
}
