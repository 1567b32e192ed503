// One launch for each phase of a level, over all its merges and all members of a stack.
// @precisions only z -> s d
#include "cuda/team_reduce.cuh"
#include "cuda/thread_group.cuh"
#include "eigen/dstedc_merge.h"

namespace
{

using Real = magma_zreal_t;

constexpr int BASE = MB_TREE_BASE, THREADS = 128, WIDE_THREADS = 1024;

struct Level {
    double *work;
    int n, piece;

    __device__ mb_dstedc_state state(int64_t member = blockIdx.y) const
    {
        return mb_dstedc_state_in(work + member * MB_STEDC_WORK(n), n, piece);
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

// A base's shared memory, for up to `side` rows. The levels' eigenvectors take turns in two places,
// as in dtree.h, and an odd ld spreads W's columns over the banks.
__host__ __device__ int base_doubles(int side)
{
    const int reals = (side + 1) * (side + side / 2);
    return int(MB_STEDC_WORK(side)) + reals * int(sizeof(Real)) / int(sizeof(double)) + 1;
}

// A group takes a base, and does all its levels in shared memory. The scalar part of a root's steps
// is most of their work here, so an item gets only a few lanes, and in a stack one. Each group
// finds the matrix's scale for itself, which costs less than a launch.
template <int LANES>
__global__ __launch_bounds__(THREADS) void dstedc_base_kernel(const mb_dstedc_args a, Level level,
                                                              mb_dmatrix result,
                                                              ThreadGroups groups)
{
    const ThreadGroup group(groups);
    const int thread = group.thread, n = level.n, side = group.size / LANES, ld = side + 1;
    const int bases = max(1, (n + level.piece - 1) / level.piece),
              member = int(group.index) / bases;
    const int top = int(group.index) % bases * level.piece, rows = min(level.piece, n - top);
    double *const work = dynamic_shared<double>() + group.place * base_doubles(side);
    Real *const W = reinterpret_cast<Real *>(work + MB_STEDC_WORK(side));
    const auto place = [=](int levels_left) {
        return W + ld * (levels_left % 2 ? side : side / 2);
    };
    const mb_dstedc_state whole = level.state(member);
    mb_dstedc_state s = mb_dstedc_state_in(work, rows, 1);
    s.order = n;
    const mb_dmatrix merged = {W, rows, result.n ? side : 0, ld, {}};
    await_inputs();
    const mb_dstedc_matrix T = mb_dstedc_matrix_of(&a, member);
    double largest = 0;
    bool may_split = false;
#pragma unroll 4
    for (int i = thread; i < n; i += group.size) {
        largest = fmax(largest, mb_dstedc_size(&T, i));
        may_split |= mb_dstedc_may_split(&T, i);
    }
    Team alone = {nullptr, 1, 0};
    largest = LANES == 1 ? combine_lanes(group.size, largest, Larger{})
                         : combine_threads<THREADS>(alone, largest, Larger{});
    // Looking for the block of a matrix that does not split only takes time.
    may_split = __syncthreads_or(may_split);
    const bool is_bad = mb_dstedc_is_bad(&T, largest);
    if (top == 0 && thread == 0 && group.exists)
        *whole.summary = {is_bad, 0};

    int left = rows > 1 ? 32 - __clz(rows - 1) : 0;
    if (thread < rows) {
        const mb_dstedc_block block =
            may_split ? mb_dstedc_block_of(&T, top + thread) : mb_dstedc_block{0, n, largest};
        mb_dstedc_tear(&s, thread, &T, is_bad, block, top + thread);
        place(left)[thread] = 1;
    }
    // The last level's product goes straight to the result.
    const int i = thread & (side - 1);
    Real *const stored = result.n ? mb_dmatrix_member(result, member) + top + i : nullptr;
    if (rows == 1 && thread == 0 && stored && group.exists)
        *stored = 1;
    for (const Item<LANES> item(thread, rows); left > 0; s.piece *= 2, left--) {
        group.sync();
        if (thread < rows)
            mb_dstedc_sort(&s, thread);
        group.sync();
        if (thread < rows)
            mb_dstedc_deflate(&s, thread);
        group.sync();
        mb_dstedc_find_root(&s, item.number, item.busy, item.group);
        group.sync();
        mb_dstedc_reweigh(&s, item.number, item.busy, item.group);
        group.sync();
        mb_dstedc_form_vector(&s, item.number, item.busy, 0, merged, item.group);
        group.sync();
        const int columns = stored && group.exists && i < rows ? min(2 * s.piece, rows) : 0;
        for (int j = thread / side; j < columns; j += LANES) {
            const Real element = mb_dstedc_product(&s, place(left), W, ld, i, j);
            if (left > 1)
                place(left - 1)[i + j * ld] = element;
            else // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): then there are no columns
                stored[j * result.ld] = element;
        }
    }
    group.sync();
    if (thread < rows && group.exists)
        mb_dstedc_hand_on(&s, thread, &whole, top + thread);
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

// In these three, a group takes an item, and its lanes the terms of the item's sums.
template <int LANES>
__global__ __launch_bounds__(THREADS) void dstedc_roots_kernel(Level level)
{
    const mb_dstedc_state s = level.state();
    const Item<LANES> item(grid_thread(), s.n);
    await_inputs();
    mb_dstedc_find_root(&s, item.number, item.busy, item.group);
}

template <int LANES>
__global__ __launch_bounds__(THREADS) void dstedc_weights_kernel(Level level)
{
    const mb_dstedc_state s = level.state();
    const Item<LANES> item(grid_thread(), s.n);
    await_inputs();
    mb_dstedc_reweigh(&s, item.number, item.busy, item.group);
}

template <int LANES>
__global__ __launch_bounds__(THREADS) void dstedc_vectors_kernel(Level level, mb_dmatrix W)
{
    const mb_dstedc_state s = level.state();
    const Item<LANES> item(grid_thread(), s.n);
    await_inputs();
    W.data = mb_dmatrix_member(W, blockIdx.y);
    mb_dstedc_form_vector(&s, item.number, item.busy, s.summary->first, W, item.group);
    // A level's last merge may be short, but the product takes all columns of its rows too.
    const int rows = s.n % (2 * s.piece);
    for (int64_t k = grid_thread(); k < rows * (W.n - rows); k += grid_threads())
        W.data[s.n - rows + k % rows + (rows + k / rows) * W.ld] = 0;
}

// A group takes a member, and a thread an eigenvalue at a time.
__global__ __launch_bounds__(WIDE_THREADS) void dstedc_report_kernel(const mb_dstedc_args a,
                                                                     Level level, mb_dmatrix Q,
                                                                     ThreadGroups groups)
{
    const ThreadGroup group(groups);
    const mb_dstedc_state s = level.state(group.index);
    await_inputs();
    if (group.exists)
        mb_dstedc_report(&s, &a, group.index, Q, group.thread, group.size);
}

Grid grid_of(const mb_dstedc_args *a, int64_t blocks, int64_t threads)
{
    return {dim3(unsigned(mb_max(1, blocks)), unsigned(a->d.stack.count)), unsigned(threads)};
}

// A stack has items enough to fill the card, and a small merge too few terms for a warp.
constexpr int FEW_LANES = 4;

bool takes_few_lanes(const mb_dstedc_args *a, int piece)
{
    return a->d.stack.count > 1 && piece < 256;
}

Grid group_for_each_item(const mb_dstedc_args *a, int piece)
{
    const int lanes = takes_few_lanes(a, piece) ? FEW_LANES : WARP;
    return grid_of(a, mb_ceildiv(a->d.n, THREADS / lanes), THREADS);
}

} // namespace

void mb_dstedc_start_cuda(mb_call *call, const mb_dstedc_args *a, double *work, int base,
                          mb_dmatrix Q)
{
    const int64_t members = a->d.stack.count;
    const ThreadGroups groups(members > 1 ? base : THREADS,
                              members * mb_max(1, mb_ceildiv(a->d.n, base)));
    const size_t bytes = sizeof(double) * base_doubles(members > 1 ? groups.size : BASE);
    launch(members > 1 ? dstedc_base_kernel<1> : dstedc_base_kernel<THREADS / BASE>,
           groups.grid(bytes * groups.in_block()), call, *a, Level{work, int(a->d.n), base}, Q,
           groups);
}

void mb_dstedc_values_cuda(mb_call *call, const mb_dstedc_args *a, double *work, int piece)
{
    const Level level = {work, int(a->d.n), piece};
    const int64_t threads = mb_min(mb_roundup(2 * piece, WARP), WIDE_THREADS);
    launch(dstedc_deflate_kernel, grid_of(a, mb_ceildiv(level.n, 2 * piece), threads), call, level);
    const bool few = takes_few_lanes(a, piece);
    launch(few ? dstedc_roots_kernel<FEW_LANES> : dstedc_roots_kernel<WARP>,
           group_for_each_item(a, piece), call, level);
    launch(few ? dstedc_weights_kernel<FEW_LANES> : dstedc_weights_kernel<WARP>,
           group_for_each_item(a, piece), call, level);
}

void mb_dstedc_vectors_cuda(mb_call *call, const mb_dstedc_args *a, double *work, int piece,
                            mb_dmatrix W)
{
    launch(takes_few_lanes(a, piece) ? dstedc_vectors_kernel<FEW_LANES>
                                     : dstedc_vectors_kernel<WARP>,
           group_for_each_item(a, piece), call, Level{work, int(a->d.n), piece}, W);
}

void mb_dstedc_report_cuda(mb_call *call, const mb_dstedc_args *a, double *work, mb_dmatrix Q)
{
    const int64_t members = a->d.stack.count;
    const ThreadGroups groups(members > 1 ? mb_min(a->d.n, WIDE_THREADS) : WIDE_THREADS, members);
    launch(dstedc_report_kernel, groups.grid(0), call, *a, Level{work, int(a->d.n), 0}, Q, groups);
}
