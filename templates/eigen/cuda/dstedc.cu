// One launch for each phase of a level, over all its merges. blockIdx.y is the member of a stack.
// @precisions only z -> s d
#include "cuda/team.cuh"
#include "eigen/dstedc_merge.h"

namespace
{

using Real = magma_zreal_t;

constexpr int BASE = MB_STEDC_BASE, THREADS = 128, WIDE_THREADS = 1024;

struct Level {
    double *work;
    int n, piece;

    __device__ mb_dstedc_state state() const
    {
        return mb_dstedc_state_in(work + blockIdx.y * MB_STEDC_WORK(n), n, piece);
    }
};

// LANES neighbouring threads take an item. Those past the end get the last one, and are not busy.
template <int LANES>
struct Item {
    const mb_group group = {int(threadIdx.x) % LANES, LANES};
    const bool busy;
    const int number;

    __device__ Item(int64_t thread, int n)
        : busy(thread / LANES < n), number(busy ? int(thread / LANES) : n - 1)
    {
    }
};

// A block takes a base, and does all its levels in shared memory. The scalar part of a root's steps
// is most of their work here, so an item gets only a few lanes. Each block finds the matrix's scale
// for itself, which costs less than a launch.
__global__ __launch_bounds__(THREADS) void dstedc_base_kernel(const mb_dstedc_args a, Level level,
                                                              mb_dmatrix result)
{
    __shared__ double work[MB_STEDC_WORK(BASE)];
    __shared__ Real places[2][BASE * BASE], W[BASE * BASE];
    const int thread = int(threadIdx.x), n = level.n, top = int(blockIdx.x) * level.piece,
              rows = min(level.piece, n - top);
    const mb_dstedc_state whole = level.state();
    mb_dstedc_state s = mb_dstedc_state_in(work, rows, 1);
    const mb_dmatrix merged = {W, rows, result.n ? BASE : 0, BASE, {}};
    await_inputs();
    const Real *d = mb_dvector_member(a.d, blockIdx.y), *e = mb_dvector_member(a.e, blockIdx.y);
    double largest = 0;
#pragma unroll 4
    for (int i = thread; i < n; i += THREADS)
        largest = fmax(largest, mb_dstedc_size(d, e, n, i));
    Team alone = {nullptr, 1, 0};
    const mb_dstedc_summary summary =
        mb_dstedc_summarize(combine_threads<THREADS>(alone, largest, Larger{}), a.unit);
    if (blockIdx.x == 0 && thread == 0)
        *whole.summary = summary;

    int turn = 0;
    if (thread < rows) {
        mb_dstedc_tear(&s, thread, summary, d, e, n, top + thread);
        places[turn][thread] = 1;
    }
    for (const Item<THREADS / BASE> item(thread, rows); s.piece < rows; s.piece *= 2, turn ^= 1) {
        __syncthreads();
        if (thread < rows)
            mb_dstedc_sort(&s, thread);
        __syncthreads();
        if (thread < rows)
            mb_dstedc_deflate(&s, thread);
        __syncthreads();
        mb_dstedc_find_root(&s, item.number, item.busy, item.group);
        __syncthreads();
        mb_dstedc_reweigh(&s, item.number, item.busy, item.group);
        __syncthreads();
        mb_dstedc_form_vector(&s, item.number, item.busy, 0, merged, item.group);
        __syncthreads();
        for (int i = thread % BASE, j = thread / BASE;
             i < rows && j < min(2 * s.piece, int(merged.n)); j += THREADS / BASE)
            places[turn ^ 1][i + j * BASE] = mb_dstedc_product(&s, places[turn], W, i, j);
    }
    __syncthreads();
    if (thread < rows)
        mb_dstedc_hand_on(&s, thread, &whole, top + thread);
    for (int i = thread % BASE, j = thread / BASE; i < rows && j < mb_min(rows, result.n);
         j += THREADS / BASE)
        mb_dmatrix_member(result, blockIdx.y)[top + i + j * result.ld] = places[turn][i + j * BASE];
}

// A block takes a merge, and a thread an item at a time.
__global__ __launch_bounds__(WIDE_THREADS) void dstedc_deflate_kernel(Level level)
{
    const mb_dstedc_state s = level.state();
    const int begin = int(blockIdx.x) * 2 * s.piece, end = min(begin + 2 * s.piece, s.n);
    await_inputs();
    for (int i = begin + int(threadIdx.x); i < end; i += int(blockDim.x))
        mb_dstedc_sort(&s, i);
    __syncthreads();
    for (int i = begin + int(threadIdx.x); i < end; i += int(blockDim.x))
        mb_dstedc_deflate(&s, i);
}

// In these three, a warp takes an item, and its lanes the terms of the item's sums.
__global__ __launch_bounds__(THREADS) void dstedc_roots_kernel(Level level)
{
    const mb_dstedc_state s = level.state();
    const Item<WARP> item(grid_thread(), s.n);
    await_inputs();
    mb_dstedc_find_root(&s, item.number, item.busy, item.group);
}

__global__ __launch_bounds__(THREADS) void dstedc_weights_kernel(Level level)
{
    const mb_dstedc_state s = level.state();
    const Item<WARP> item(grid_thread(), s.n);
    await_inputs();
    mb_dstedc_reweigh(&s, item.number, item.busy, item.group);
}

__global__ __launch_bounds__(THREADS) void dstedc_vectors_kernel(Level level, mb_dmatrix W)
{
    const mb_dstedc_state s = level.state();
    const Item<WARP> item(grid_thread(), s.n);
    await_inputs();
    W.data = mb_dmatrix_member(W, blockIdx.y);
    mb_dstedc_form_vector(&s, item.number, item.busy, s.summary->first, W, item.group);
}

// A thread takes an eigenvalue at a time.
__global__ __launch_bounds__(WIDE_THREADS) void dstedc_report_kernel(const mb_dstedc_args a,
                                                                     Level level, mb_dmatrix Q)
{
    const mb_dstedc_state s = level.state();
    await_inputs();
    mb_dstedc_report(&s, &a, blockIdx.y, Q, int(threadIdx.x), WIDE_THREADS);
}

Grid grid_of(const mb_dstedc_args *a, int64_t blocks, int64_t threads)
{
    return {dim3(unsigned(mb_max(1, blocks)), unsigned(a->d.stack.count)), unsigned(threads)};
}

Grid warp_for_each_item(const mb_dstedc_args *a)
{
    return grid_of(a, mb_ceildiv(a->d.n, THREADS / WARP), THREADS);
}

} // namespace

void mb_dstedc_start_cuda(mb_call *call, const mb_dstedc_args *a, double *work, int base,
                          mb_dmatrix Q)
{
    launch(dstedc_base_kernel, grid_of(a, mb_ceildiv(a->d.n, base), THREADS), call, *a,
           Level{work, int(a->d.n), base}, Q);
}

void mb_dstedc_values_cuda(mb_call *call, const mb_dstedc_args *a, double *work, int piece)
{
    const Level level = {work, int(a->d.n), piece};
    const int64_t threads = mb_min(mb_roundup(2 * piece, WARP), WIDE_THREADS);
    launch(dstedc_deflate_kernel, grid_of(a, mb_ceildiv(level.n, 2 * piece), threads), call, level);
    launch(dstedc_roots_kernel, warp_for_each_item(a), call, level);
    launch(dstedc_weights_kernel, warp_for_each_item(a), call, level);
}

void mb_dstedc_vectors_cuda(mb_call *call, const mb_dstedc_args *a, double *work, int piece,
                            mb_dmatrix W)
{
    launch(dstedc_vectors_kernel, warp_for_each_item(a), call, Level{work, int(a->d.n), piece}, W);
}

void mb_dstedc_report_cuda(mb_call *call, const mb_dstedc_args *a, double *work, mb_dmatrix Q)
{
    launch(dstedc_report_kernel, grid_of(a, 1, WIDE_THREADS), call, *a, Level{work, int(a->d.n), 0},
           Q);
}
