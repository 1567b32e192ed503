// @precisions normal z -> s d c
#include "spectral/zscaling.h"

#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 256, MOST_GROUPS = 8192;

// A group's threads take neighbouring rows, so the accesses coalesce. `parts` groups take turns at
// a member's columns.
struct Shares {
    int parts;
    ThreadGroups groups;

    explicit Shares(const mb_zmatrix &A)
        : parts(int(mb_min(
              A.n, mb_ceildiv(A.stack.count > 1 ? MOST_GROUPS : MOST_GROUPS / 8, A.stack.count)))),
          groups(mb_min(A.n, A.stack.count > 1 ? WARP : THREADS), parts * A.stack.count)
    {
    }
};

// For groups of whole warps.
__global__ void zscaling_measure_kernel(const mb_zscaling all, Shares shares)
{
    __shared__ mb_zscaling_column of_warps[THREADS / WARP];
    const ThreadGroup group(shares.groups);
    const mb_group warp = {group.thread % WARP, WARP};
    await_inputs();
    const mb_zscaling s = mb_zscaling_member(all, int(group.index) / shares.parts);
    for (int j = int(group.index) % shares.parts; j < s.A.n; j += shares.parts) {
        mb_zscaling_column column = mb_zscaling_measure(&s, j, {group.thread, group.size});
        column = {mb_group_largest(warp, column.size), mb_group_largest(warp, column.end)};
        if (group.size > WARP) {
            __syncthreads();
            if (warp.lane == 0)
                of_warps[group.thread / WARP] = column;
            __syncthreads();
            for (int other = 1; other < group.size / WARP; other++)
                column = {max(column.size, of_warps[other].size),
                          max(column.end, of_warps[other].end)};
        }
        if (group.thread == 0 && group.exists)
            mb_zscaling_keep(&s, j, column);
    }
}

// A warp takes a member.
__global__ void zscaling_blocks_kernel(const mb_zscaling all)
{
    const mb_group warp = {int(threadIdx.x), WARP};
    await_inputs();
    const mb_zscaling s = mb_zscaling_member(all, blockIdx.x);
    int largest = MB_SIZE_OF_ZERO;
#pragma unroll 8
    for (int j = warp.lane; j < int(s.A.n); j += WARP)
        largest = max(largest, s.exponents[j]);
    largest = mb_group_largest(warp, largest);
    mb_zscaling_find_blocks(&s, largest, warp);
    if (warp.lane == 0)
        *s.negligible = mb_zscaling_negligible(largest);
}

// Calls visit(j, element) for row i, in the columns from `first` on, `step` apart. A batch of loads
// is under way at once.
template <class Visit>
__device__ void each_in_row(const mb_zscaling &s, int i, int first, int step, Visit visit)
{
    constexpr int BATCH = 8;
    const int begin = s.uplo == MagmaLower ? 0 : i, end = s.uplo == MagmaLower ? i + 1 : int(s.A.n);
    for (int left = first; left < end; left += BATCH * step) {
        T elements[BATCH];
#pragma unroll
        for (int b = 0; b < BATCH; b++)
            if (const int j = left + b * step; j >= begin && j < end)
                elements[b] = s.A.data[i + j * s.A.ld];
#pragma unroll
        for (int b = 0; b < BATCH; b++)
            if (const int j = left + b * step; j >= begin && j < end)
                visit(j, elements[b]);
    }
}

__device__ void multiply_row(const mb_zscaling &s, int i, int first, int step, int exponent,
                             int sign)
{
    const mb_zscaling_factor factor = mb_zscaling_factor_for(exponent, sign);
    T *const row = s.A.data + i;
    if (exponent != 0)
        each_in_row(s, i, first, step, [&](int j, T element) {
            row[j * s.A.ld] = mb_zscaling_times(element, factor, i == j);
        });
    else if (is_complex<T> && i % step == first)
        row[i * s.A.ld] = real_if(true, row[i * s.A.ld]);
}

__global__ void zscaling_multiply_kernel(const mb_zscaling all, Shares shares, int sign)
{
    const ThreadGroup group(shares.groups);
    await_inputs();
    const mb_zscaling s = mb_zscaling_member(all, int(group.index) / shares.parts);
    for (int i = group.thread; i < s.A.n && group.exists; i += group.size)
        multiply_row(s, i, int(group.index) % shares.parts, shares.parts, s.exponents[i], sign);
}

// The three kernels above in one, where a group has a whole member, and each thread a row.
__global__ void zscaling_small_kernel(const mb_zscaling all, ThreadGroups groups)
{
    __shared__ int growths[ThreadGroups::SHARED_BLOCK];
    const ThreadGroup group(groups);
    const int i = group.thread;
    const bool has_row = group.exists && i < all.A.n;
    const int *const growth = growths + group.place * group.size;
    await_inputs();
    const mb_zscaling s = mb_zscaling_member(all, group.index);
    const bool has_corner = mb_zscaling_has_corner(&s);
    growths[threadIdx.x] = has_row && s.power ? mb_zscaling_growth(&s, i) : 0;
    __syncwarp();
    int largest = MB_SIZE_OF_ZERO;
    if (has_row)
        each_in_row(s, i, 0, 1, [&](int j, T element) {
            largest = max(largest, mb_zscaling_size(element, i == j) + growth[j]);
        });
    largest = mb_group_largest({i, group.size}, largest + growth[i]);
    if (has_row && !has_corner)
        mb_zscaling_keep(&s, i, mb_zscaling_measure(&s, i, {0, 1}));
    __syncwarp();
    if (has_row && !has_corner && i == 0)
        mb_zscaling_find_blocks(&s, largest, {0, 1});
    __syncwarp();
    if (!has_row)
        return;
    const int exponent =
        has_corner ? mb_zscaling_exponent(s.power, largest, largest) : s.exponents[i];
    s.exponents[i] = exponent;
    if (i == 0)
        *s.negligible = mb_zscaling_negligible(largest);
    multiply_row(s, i, 0, 1, exponent, -1);
}

__global__ void zscaling_undo_kernel(const mb_zscaling all, mb_dvector d, mb_dvector e)
{
    await_inputs();
    const mb_zscaling s = mb_zscaling_member(all, blockIdx.y);
    for (int64_t i = grid_thread(); i < s.A.n; i += grid_threads())
        mb_zscaling_undo_row(&s, mb_dvector_member(d, blockIdx.y), mb_dvector_member(e, blockIdx.y),
                             i);
}

} // namespace

void mb_zscaling_apply_cuda(mb_call *call, const mb_zscaling *s)
{
    if (s->A.n <= WARP) {
        const ThreadGroups groups(s->A.n, s->A.stack.count);
        launch(zscaling_small_kernel, groups.grid(0), call, *s, groups);
        return;
    }
    const Shares shares(s->A);
    launch(zscaling_measure_kernel, shares.groups.grid(0), call, *s, shares);
    launch(zscaling_blocks_kernel, {unsigned(s->A.stack.count), WARP}, call, *s);
    launch(zscaling_multiply_kernel, shares.groups.grid(0), call, *s, shares, -1);
}

void mb_zscaling_undo_cuda(mb_call *call, const mb_zscaling *s)
{
    const Shares shares(s->A);
    launch(zscaling_multiply_kernel, shares.groups.grid(0), call, *s, shares, 1);
}

void mb_zscaling_undo_tridiagonal_cuda(mb_call *call, const mb_zscaling *s, mb_dvector d,
                                       mb_dvector e)
{
    Grid grid = flat_grid(s->A.n);
    grid.blocks.y = unsigned(s->A.stack.count);
    launch(zscaling_undo_kernel, grid, call, *s, d, e);
}
