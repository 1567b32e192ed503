// @precisions normal z -> s d c
#include "cuda/scalar.cuh"
#include "triangular/ztrtri.h"

// A block takes a member, and its threads stride along the diagonal.
static __global__ void ztrtri_first_zero_kernel(mb_zmatrix A, magma_int_t *info)
{
    __shared__ int first;
    await_inputs();
    A.data = mb_zmatrix_member(A, blockIdx.x);
    if (threadIdx.x == 0)
        first = int(A.n);
    __syncthreads();
    for (int64_t i = threadIdx.x; i < A.n; i += blockDim.x)
        if (A.data[i + i * A.ld] == 0)
            atomicMin(&first, int(i));
    __syncthreads();
    if (threadIdx.x == 0)
        info[blockIdx.x] = first < A.n ? first + 1 : 0;
}

void mb_ztrtri_first_zero_cuda(mb_call *call, mb_zmatrix A, magma_int_t *info)
{
    launch(ztrtri_first_zero_kernel, {unsigned(A.stack.count), A.n <= 128 ? 32U : 512U}, call, A,
           info);
}
