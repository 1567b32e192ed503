// The panels of members that differ in size. Each launch takes those of some heights, so that a
// panel gets about as many threads as it has rows.
// @precisions normal z -> s d c
#include "lu/cuda/zgetf2_panel.cuh"

#include "cuda/tile_list.cuh"
#include "lu/cuda/zgetrf_shared.cuh"
#include "lu/cuda/zgetrf_small.cuh"
#include "vbatched/zvbatched.h"

namespace
{

constexpr int WIDTH = MB_VBATCHED_PANEL, MOST_THREADS = MOST_WARPS * WARP;
// Of a thread, in registers.
constexpr int ROWS = sizeof(T) == 16 ? 1 : 2;

// A has the panels. Those count that have more than `fewer` rows, and at most `most`.
struct Panels : mb_zgetrf_vbatched_args {
    int64_t fewer, most;

    __device__ int64_t tiles(int64_t k) const
    {
        const mb_zmatrix P = mb_zvbatched_member(A, k);
        return P.n > 0 && P.m > fewer && P.m <= most;
    }
};

// In z, a row takes so many registers that shared memory is faster.
constexpr bool SHARES = sizeof(T) == 16;
constexpr int SHORT_THREADS = SHARES ? WARP : SMALL_THREADS;

// A warp takes a panel. This kernel also starts each info at 0.
__global__
__launch_bounds__(SHORT_THREADS,
                  SHARES ? 0 : least_blocks(WIDTH)) void zgetf2_vbatched_short_kernel(Panels a)
{
    const int64_t k = Subwarp<WARP>::index(), first = a.A.top;
    await_inputs();
    if (k >= a.count)
        return;
    if (first == 0 && threadIdx.x % WARP == 0)
        a.info[k] = 0;
    magma_int_t *const pivots = a.pivots[k];
    if (!a.tiles(k))
        return;
    const mb_zmatrix P = mb_zvbatched_member(a.A, k);
    const auto record_pivot = [&](int j, int pivot) {
        pivots[first + j] = magma_int_t(first + pivot);
    };
    const auto record_info = [&](int zero) {
        if (zero && !a.info[k])
            a.info[k] = magma_int_t(first + zero);
    };
    if constexpr (SHARES)
        lu_in_shared(P, mb_zheadroom_shrink(WIDTH), record_pivot, record_info);
    else
        lu_in_registers<WIDTH, WARP, true>(P, P.data, true, record_pivot, record_info);
}

using HeldPanel = Panel<WIDTH, ROWS, ONE_BLOCK>;

// A block takes a panel, in registers.
__global__ __launch_bounds__(MOST_THREADS, 1) void zgetf2_vbatched_held_kernel(Panels a,
                                                                               TileList list)
{
    __shared__ Swaps unused;
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t) {
        mb_zlu lu = {};
        lu.first = a.A.top;
        lu.A = mb_zvbatched_member(a.A, k);
        lu.count = lu.A.n;
        lu.A = mb_zmatrix_from(lu.A, -lu.first, -lu.first);
        lu.pivots.data = a.pivots[k];
        lu.info = a.info + k;
        lu.work = &unused;
        HeldPanel({nullptr, 1, 0}).factor(lu);
    });
}

using Best = Candidate<int64_t>;

// It has a barrier.
__device__ int64_t best_row(Best own)
{
    __shared__ Best of_warps[MOST_THREADS / WARP];
    own = combine_lanes(WARP, own, [](Best a, Best b) { return b.beats(a) ? b : a; });
    if (threadIdx.x % WARP == 0)
        of_warps[threadIdx.x / WARP] = own;
    __syncthreads();
    for (int warp = 0; warp < int(blockDim.x) / WARP; warp++)
        own = of_warps[warp].beats(own) ? of_warps[warp] : own;
    return own.row;
}

// Element (i, c), after the first j steps.
__device__ T updated(const mb_zmatrix &P, int64_t i, int c, int j)
{
    T x = P.data[i + c * P.ld];
#pragma unroll 8
    for (int l = 0; l < j; l++)
        x = multiply_add(-P.data[i + l * P.ld], P.data[l + c * P.ld], x);
    return x;
}

__device__ void factor_in_place(const mb_zgetrf_vbatched_args &a, int64_t k)
{
    const mb_zmatrix P = mb_zvbatched_member(a.A, k);
    const int64_t first = a.A.top;
    const int thread = int(threadIdx.x), threads = int(blockDim.x);
    for (int j = 0; j < mb_min(P.m, P.n); j++) {
        T *const column = P.data + j * P.ld;
        Best best = {0, j};
        for (int64_t i = j + thread; i < P.m; i += threads) {
            column[i] = updated(P, i, j, j);
            const Best next = Best::of(column[i], i).only_if(a.pivots);
            best = next.beats(best) ? next : best;
        }
        const int64_t p = best_row(best);
        if (thread < P.n) {
            T *const own = P.data + thread * P.ld;
            const T found = own[p];
            own[p] = own[j];
            own[j] =
                thread == j ? mb_zgetf2_vbatched_pivot(&a, k, first + j, found, a.info + k) : found;
            if (thread == j && a.pivots)
                a.pivots[k][first + j] = magma_int_t(first + p + 1);
        }
        __syncthreads();
        if (thread > j && thread < P.n)
            P.data[j + thread * P.ld] = updated(P, j, thread, j);
        const T pivot = column[j];
        const mb_zdivisor divisor = mb_zdivisor_of_pivot(pivot);
        for (int64_t i = j + 1 + thread; i < P.m; i += threads)
            column[i] = mb_zlu_multiplier(column[i], pivot, divisor);
        __syncthreads();
    }
}

// For tall panels, and all without pivoting. A block takes one where it is, in Crout's order, so
// that each element is written only a few times. A thread has some rows.
__global__ __launch_bounds__(MOST_THREADS,
                             4) void zgetf2_vbatched_kernel(const __grid_constant__ Panels a,
                                                            TileList list)
{
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t) { factor_in_place(a, k); });
}

} // namespace

void mb_zgetf2_vbatched_cuda(mb_call *call, const mb_zgetrf_vbatched_args *a, int64_t first)
{
    const int64_t rows = a->max_m - first;
    Panels panels = {*a, 0, a->pivots ? WARP : 0};
    panels.A = mb_zvbatched_block(a->A, first, first, INT64_MAX, WIDTH);
    Grid warps = Subwarp<WARP>::grid(a->count, SHORT_THREADS);
    warps.shared_bytes = SHARES ? shared_lu_bytes(WIDTH, WIDTH) : 0;
    if (a->pivots)
        launch(zgetf2_vbatched_short_kernel, warps, call, panels);
    else if (first == 0)
        mb_clear_infos(call, a->info, a->count);
    const auto take = [&](int64_t most, auto kernel, Walkers walkers) {
        if (panels.most >= mb_min(rows, most))
            return;
        panels.fewer = panels.most;
        panels.most = most;
        launch_on_tiles(kernel, walkers, call, panels, MANY_TILES);
    };
    for (int threads = WARP; threads <= MOST_THREADS; threads *= 2)
        if (a->pivots)
            take(int64_t(ROWS) * threads, zgetf2_vbatched_held_kernel,
                 {threads, (sizeof(T) == 4 ? 2 : 1) * MOST_THREADS / threads,
                  HeldPanel::dynamic_bytes(1)});
        else if (threads < MOST_THREADS)
            take(threads, zgetf2_vbatched_kernel, {threads, 4 * MOST_THREADS / threads});
    take(INT64_MAX, zgetf2_vbatched_kernel, {MOST_THREADS, 4});
    if (a->pivots && a->max_n > WIDTH)
        mb_zlaswp_vbatched_cuda(call, a, first);
}
