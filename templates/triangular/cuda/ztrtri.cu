// @precisions normal z -> s d c
#include "cuda/thread_group.cuh"
#include "triangular/ztrtri_scaled.h"

// A group takes a member, and its threads stride along the diagonal.
static __global__ void ztrtri_first_zero_kernel(mb_zmatrix A, ThreadGroups groups,
                                                magma_int_t *info)
{
    __shared__ int firsts[ThreadGroups::MOST_IN_BLOCK];
    const ThreadGroup group(groups);
    int &first = firsts[group.place];
    await_inputs();
    A.data = mb_zmatrix_member(A, group.index);
    if (group.thread == 0)
        first = int(A.n);
    group.sync();
    for (int64_t i = group.thread; i < A.n; i += group.size)
        if (A.data[i + i * A.ld] == 0)
            atomicMin(&first, int(i));
    group.sync();
    if (group.exists && group.thread == 0)
        info[group.index] = first < A.n ? first + 1 : 0;
}

void mb_ztrtri_first_zero_cuda(mb_call *call, mb_zmatrix A, magma_int_t *info)
{
    const ThreadGroups groups(A.n <= 128 ? mb_min(A.n, WARP) : 512, A.stack.count);
    launch(ztrtri_first_zero_kernel, groups.grid(0), call, A, groups, info);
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
