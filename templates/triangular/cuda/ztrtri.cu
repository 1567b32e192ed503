// @precisions normal z -> s d c
#include "cuda/scalar.cuh"
#include "triangular/ztrtri_scaled.h"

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

// A block's warps share the diagonal, and then each takes a row.
static __global__ __launch_bounds__(512) void ztrtri_repair_kernel(const mb_ztrtri_rows rows)
{
    __shared__ int least;
    await_inputs();
    if (*rows.info)
        return;
    const mb_group warp = {int(threadIdx.x), WARP};
    const int64_t share = mb_ceildiv(rows.A.n, blockDim.y), top = threadIdx.y * share;
    mb_ztrtri_rows part = rows;
    part.A = mb_zmatrix_alone(rows.A, 0);
    part.A.data += mb_min(top, rows.A.n - 1) * (rows.A.ld + 1);
    part.A.n = mb_min(share, rows.A.n - top);
    if (threadIdx.x + threadIdx.y == 0)
        least = -MB_NO_EXPONENT;
    __syncthreads();
    const int own = mb_ztrtri_least(warp, &part);
    if (warp.lane == 0)
        atomicMin(&least, own);
    __syncthreads();
    const int64_t row = int64_t(blockIdx.x) * blockDim.y + threadIdx.y;
    if (row < rows.X.m)
        mb_ztrtri_repair_row(warp, &rows, row, least);
}

void mb_ztrtri_repair_cuda(mb_call *call, const mb_ztrtri_rows *rows)
{
    launch(ztrtri_repair_kernel, {unsigned(mb_ceildiv(rows->X.m, 16)), dim3(WARP, 16)}, call,
           *rows);
}
