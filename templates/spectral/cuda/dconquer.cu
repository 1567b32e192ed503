// One launch for each phase of a level, over all its merges and all members of a stack.
// @precisions only z -> s d
#include "cuda/team_reduce.cuh"
#include "cuda/thread_group.cuh"
#include "spectral/dconquer_matrix.h"

namespace
{

using Real = magma_zreal_t;
using Kind = mb_dsecular_kind;

constexpr int BASE = MB_TREE_BASE, THREADS = 128, WIDE_THREADS = 1024;

struct Level {
    Real *work;
    int n, piece;

    template <Kind KIND>
    __device__ mb_dconquer_state state(int64_t member = blockIdx.y) const
    {
        return mb_dconquer_state_in(KIND, work + member * MB_CONQUER_WORK(KIND, n), n, piece);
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

__host__ __device__ constexpr int sides_of(Kind kind)
{
    return kind == MB_SECULAR_SQUARES ? 2 : 1;
}

// A base's shared memory, for up to `order` rows. The levels' vectors take turns in two places,
// as in dtree.h, and an odd ld spreads W's columns over the banks.
__host__ __device__ int base_reals(Kind kind, int order)
{
    return int(MB_CONQUER_WORK(kind, order)) + (order + 1) * (order + sides_of(kind) * order / 2) +
           1;
}

// A group takes a base, and does all its levels in shared memory. The scalar part of a root's steps
// is most of their work here, so an item gets only a few lanes, and in a stack one. Each group
// finds the matrix's scale for itself, which costs less than a launch.
template <Kind KIND, int LANES>
__global__
__launch_bounds__(THREADS) void dconquer_base_kernel(const mb_dconquer_args a, Level level,
                                                     mb_dconquer_sides results, ThreadGroups groups)
{
    const ThreadGroup group(groups);
    const int thread = group.thread, n = level.n, order = group.size / LANES, ld = order + 1;
    const int bases = max(1, (n + level.piece - 1) / level.piece),
              member = int(group.index) / bases;
    const int top = int(group.index) % bases * level.piece, rows = min(level.piece, n - top);
    Real *const work = dynamic_shared<Real>() + group.place * base_reals(KIND, order);
    Real *const W = work + MB_CONQUER_WORK(KIND, order);
    const auto place = [=](int side, int levels_left) {
        return W + ld * (levels_left % 2 ? order + side * order / 2 : order / 2 + side * order / 4);
    };
    const mb_dconquer_state whole = level.state<KIND>(member);
    mb_dconquer_state s = mb_dconquer_state_in(KIND, work, rows, 1);
    s.order = n;
    const bool has_vectors = results.of[0].n > 0;
    const mb_dmatrix merged = {W, rows, has_vectors ? order : 0, ld, {}};
    await_inputs();
    const mb_dconquer_matrix T = mb_dconquer_matrix_of(&a, member);
    Real largest = 0;
    bool may_split = false;
#pragma unroll 4
    for (int i = thread; i < n; i += group.size) {
        largest = fmax(largest, mb_dconquer_size(&T, i));
        may_split |= mb_dconquer_may_split(&T, i);
    }
    Team alone = {nullptr, 1, 0};
    largest = LANES == 1 ? combine_lanes(group.size, largest, Larger{})
                         : combine_threads<THREADS>(alone, largest, Larger{});
    // Looking for the block of a matrix that does not split only takes time.
    may_split = __syncthreads_or(may_split);
    const bool is_bad = mb_dconquer_is_bad(&T, largest);
    if (top == 0 && thread == 0 && group.exists)
        *whole.summary = {is_bad, 0};

    int left = rows > 1 ? 32 - __clz(rows - 1) : 0;
    // The last level's product goes straight to the result.
    const int i = thread & (order - 1);
    const auto store = [&](int side, int j, Real element) {
        mb_dmatrix_member(results.of[side], member)[top + i + j * results.of[side].ld] = element;
    };
    if (thread < rows) {
        const mb_dconquer_block block =
            may_split ? mb_dconquer_block_of(&T, top + thread) : mb_dconquer_block{0, n, largest};
        mb_dconquer_tear(&s, thread, &T, is_bad, block, top + thread);
#pragma unroll
        for (int side = 0; side < sides_of(KIND); side++) {
            place(side, left)[thread] = mb_dconquer_first_vector(&s, thread, side, is_bad);
            if (rows == 1 && has_vectors && group.exists)
                store(side, 0, place(side, left)[thread]);
        }
    }
    for (const Item<LANES> item(thread, rows); left > 0; s.piece *= 2, left--) {
        group.sync();
        if (thread < rows)
            mb_dconquer_sort(&s, thread);
        group.sync();
        if (thread < rows)
            mb_dconquer_deflate(&s, thread);
        group.sync();
        mb_dconquer_find_root(&s, item.number, item.busy, item.group);
        group.sync();
        mb_dconquer_reweigh(&s, item.number, item.busy, item.group);
#pragma unroll
        for (int side = 0; side < sides_of(KIND); side++) {
            if (side > 0 && !has_vectors)
                break;
            group.sync();
            mb_dconquer_form_vector(&s, item.number, item.busy, 0, side, merged, 0, item.group);
            group.sync();
            const int columns =
                has_vectors && group.exists && i < rows ? min(2 * s.piece, rows) : 0;
            for (int j = thread / order; j < columns; j += LANES) {
                const Real element = mb_dconquer_product(&s, place(side, left), W, ld, i, j);
                if (left > 1)
                    place(side, left - 1)[i + j * ld] = element;
                else
                    store(side, j, element);
            }
        }
    }
    group.sync();
    if (thread < rows && group.exists)
        mb_dconquer_hand_on(&s, thread, &whole, top + thread);
}

// A block takes a merge, and a thread an item at a time.
template <Kind KIND>
__global__ __launch_bounds__(WIDE_THREADS) void dconquer_deflate_kernel(Level level)
{
    const mb_dconquer_state s = level.state<KIND>();
    const int begin = int(blockIdx.x) * 2 * s.piece, end = min(begin + 2 * s.piece, s.n);
    await_inputs();
    for (int i = begin + int(threadIdx.x); i < end; i += int(blockDim.x))
        mb_dconquer_sort(&s, i);
    __syncthreads();
    for (int i = begin + int(threadIdx.x); i < end; i += int(blockDim.x))
        mb_dconquer_deflate(&s, i);
}

// In these three, a group takes an item, and its lanes the terms of the item's sums.
template <Kind KIND, int LANES>
__global__ __launch_bounds__(THREADS) void dconquer_roots_kernel(Level level)
{
    const mb_dconquer_state s = level.state<KIND>();
    const Item<LANES> item(grid_thread(), s.n);
    await_inputs();
    mb_dconquer_find_root(&s, item.number, item.busy, item.group);
}

template <Kind KIND, int LANES>
__global__ __launch_bounds__(THREADS) void dconquer_weights_kernel(Level level)
{
    const mb_dconquer_state s = level.state<KIND>();
    const Item<LANES> item(grid_thread(), s.n);
    await_inputs();
    mb_dconquer_reweigh(&s, item.number, item.busy, item.group);
}

template <Kind KIND, int LANES>
__global__ __launch_bounds__(THREADS) void dconquer_vectors_kernel(Level level, int side,
                                                                   mb_dmatrix W, int left)
{
    const mb_dconquer_state s = level.state<KIND>();
    const Item<LANES> item(grid_thread(), s.n);
    await_inputs();
    W.data = mb_dmatrix_member(W, blockIdx.y);
    mb_dconquer_form_vector(&s, item.number, item.busy, s.summary->first, side, W, left,
                            item.group);
    // A level's last merge may be short, but the product takes all columns of its rows too.
    const int rows = s.n % (2 * s.piece), filled = max(rows - left, 0);
    for (int64_t k = grid_thread(); k < rows * (W.n - filled); k += grid_threads())
        W.data[s.n - rows + k % rows + (filled + k / rows) * W.ld] = 0;
}

// W is sparse if, in each merge, at most a tenth of the items have a z. A term of a sparse product
// takes about a hundred times as long as one of a dense product. Only that spreads a bad matrix's
// NaN. A warp takes a merge.
template <Kind KIND>
__global__ __launch_bounds__(WIDE_THREADS) void dconquer_choose_kernel(Level level, int *is_sparse)
{
    const mb_dconquer_state s = level.state<KIND>();
    const int lane = int(threadIdx.x) % WARP, rows = 2 * s.piece;
    await_inputs();
    bool is_dense = s.summary->is_bad;
    for (int64_t begin = int64_t(threadIdx.x / WARP) * rows; begin < s.n;
         begin += int64_t(WIDE_THREADS / WARP) * rows) {
        int count = 0;
#pragma unroll 16
        for (int i = int(begin) + lane; i < min(int(begin) + rows, s.n); i += WARP)
            count += s.z[i] != 0;
        is_dense |= sum_lanes(count) > rows / 10;
    }
    is_dense = __syncthreads_or(is_dense);
    if (threadIdx.x == 0)
        *is_sparse = !is_dense;
}

// A group takes a member, and a thread an eigenvalue at a time.
template <Kind KIND>
__global__ __launch_bounds__(WIDE_THREADS) void dconquer_report_kernel(const mb_dconquer_args a,
                                                                       Level level,
                                                                       mb_dconquer_sides Q,
                                                                       ThreadGroups groups)
{
    const ThreadGroup group(groups);
    const mb_dconquer_state s = level.state<KIND>(group.index);
    await_inputs();
    if (group.exists)
        mb_dconquer_report(&s, &a, group.index, Q, group.thread, group.size);
}

Grid grid_of(const mb_dconquer_args *a, int64_t blocks, int64_t threads)
{
    return {dim3(unsigned(mb_max(1, blocks)), unsigned(a->d.stack.count)), unsigned(threads)};
}

// A stack has items enough to fill the card, and a small merge too few terms for a warp.
constexpr int FEW_LANES = 4;

bool takes_few_lanes(const mb_dconquer_args *a, int piece)
{
    return a->d.stack.count > 1 && piece < 256;
}

Grid group_for_each_item(const mb_dconquer_args *a, int piece)
{
    const int lanes = takes_few_lanes(a, piece) ? FEW_LANES : WARP;
    return grid_of(a, mb_ceildiv(a->d.n, THREADS / lanes), THREADS);
}

// A kernel for the kind of matrix.
#define OF_KIND(a, kernel, ...)                                                                    \
    ((a)->kind == MB_SECULAR_LINEAR ? kernel<MB_SECULAR_LINEAR, ##__VA_ARGS__>                     \
                                    : kernel<MB_SECULAR_SQUARES, ##__VA_ARGS__>)
#define FOR_ITEMS(a, piece, kernel)                                                                \
    (takes_few_lanes(a, piece) ? OF_KIND(a, kernel, FEW_LANES) : OF_KIND(a, kernel, WARP))

} // namespace

void mb_dconquer_start_cuda(mb_call *call, const mb_dconquer_args *a, Real *work, int base,
                            mb_dconquer_sides Q)
{
    const int64_t members = a->d.stack.count;
    const ThreadGroups groups(members > 1 ? base : THREADS,
                              members * mb_max(1, mb_ceildiv(a->d.n, base)));
    const size_t bytes = sizeof(Real) * base_reals(a->kind, members > 1 ? groups.size : BASE);
    launch(members > 1 ? OF_KIND(a, dconquer_base_kernel, 1)
                       : OF_KIND(a, dconquer_base_kernel, THREADS / BASE),
           groups.grid(bytes * groups.in_block()), call, *a, Level{work, int(a->d.n), base}, Q,
           groups);
}

void mb_dconquer_values_cuda(mb_call *call, const mb_dconquer_args *a, Real *work, int piece)
{
    const Level level = {work, int(a->d.n), piece};
    const int64_t threads = mb_min(mb_roundup(2 * piece, WARP), WIDE_THREADS);
    launch(OF_KIND(a, dconquer_deflate_kernel), grid_of(a, mb_ceildiv(level.n, 2 * piece), threads),
           call, level);
    launch(FOR_ITEMS(a, piece, dconquer_roots_kernel), group_for_each_item(a, piece), call, level);
    launch(FOR_ITEMS(a, piece, dconquer_weights_kernel), group_for_each_item(a, piece), call,
           level);
}

bool mb_dconquer_choose_cuda(mb_call *call, const mb_dconquer_args *a, Real *work, int piece,
                             int *is_sparse)
{
    launch(OF_KIND(a, dconquer_choose_kernel), {1, WIDE_THREADS}, call,
           Level{work, int(a->d.n), piece}, is_sparse);
    return true;
}

void mb_dconquer_vectors_cuda(mb_call *call, const mb_dconquer_args *a, Real *work, int piece,
                              int side, mb_dmatrix W, int left)
{
    launch(FOR_ITEMS(a, piece, dconquer_vectors_kernel), group_for_each_item(a, piece), call,
           Level{work, int(a->d.n), piece}, side, W, left);
}

void mb_dconquer_report_cuda(mb_call *call, const mb_dconquer_args *a, Real *work,
                             mb_dconquer_sides Q)
{
    const int64_t members = a->d.stack.count;
    const ThreadGroups groups(members > 1 ? mb_min(a->d.n, WIDE_THREADS) : WIDE_THREADS, members);
    launch(OF_KIND(a, dconquer_report_kernel), groups.grid(0), call, *a,
           Level{work, int(a->d.n), 0}, Q, groups);
}
