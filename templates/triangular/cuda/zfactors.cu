// In both kernels a warp takes a short column, or a block a long one. blockIdx.y is the member.
// @precisions normal z -> s d c
#include "cuda/scalar.cuh"
#include "triangular/zfactors_scaled.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int MOST_THREADS = 512, HELD = sizeof(T) == 16 ? 4 : 8;
constexpr int MANY_COLUMNS = 16384; // for a warp each to fill the card

// A barrier for the threads that share a column.
__device__ void wait_for_column()
{
    if (blockDim.x == WARP)
        __syncwarp();
    else
        __syncthreads();
}

// The first element nearly always settles it.
template <class Condition>
__device__ bool holds_for_any(int n, const T *x, Condition condition)
{
    if (condition(x[0]))
        return true;
    bool holds = false;
#pragma unroll 4
    for (int i = int(threadIdx.x); i < n; i += int(blockDim.x))
        holds |= condition(x[i]);
    return blockDim.x == WARP ? __any_sync(ALL_LANES, holds) : __syncthreads_or(holds);
}

__device__ void copy_column(int n, const T *from, T *to, Real scale = 1,
                            const int *sources = nullptr)
{
    for (int first = int(threadIdx.x); first < n; first += HELD * int(blockDim.x)) {
        T held[HELD];
#pragma unroll
        for (int e = 0; e < HELD; e++) {
            const int i = first + e * int(blockDim.x);
            held[e] = i < n ? from[sources ? sources[i] : i] : T{};
        }
#pragma unroll
        for (int e = 0; e < HELD; e++)
            if (const int i = first + e * int(blockDim.x); i < n)
                to[i] = held[e] * scale;
    }
}

__device__ void find_weight(const mb_zfactors_work &w)
{
    __shared__ Real of_warps[MOST_THREADS / WARP];
    const mb_zmatrix A = mb_zmatrix_alone(w.F.A, blockIdx.y);
    const unsigned thread = threadIdx.x + threadIdx.y * blockDim.x,
                   threads = blockDim.x * blockDim.y;
    Real least = 1, largest = 0;
#pragma unroll 4
    for (int64_t i = thread; i < A.n; i += threads) {
        const T pivot = A.data[i * (A.ld + 1)];
        least = fmin(least, mb_zfactors_weight(&w.F, pivot));
        largest = fmax(largest, abs1(pivot));
    }
    least = combine_lanes(WARP, least, Smaller{});
    if (thread % WARP == 0)
        of_warps[thread / WARP] = least;
    __syncthreads();
    least = combine_lanes(WARP, thread % WARP < threads / WARP ? of_warps[thread % WARP] : 1,
                          Smaller{});
    const bool is_suspect = __syncthreads_or(mb_zfactors_is_suspect(&w.F, largest, least));
    if (thread == 0)
        w.weights[blockIdx.y] = is_suspect ? 0 : least;
}

__device__ int64_t own_column()
{
    return int64_t(blockIdx.x) * blockDim.y + threadIdx.y;
}

struct Column {
    int n;
    T *b, *kept;
    const int *sources;
    bool &is_raised;

    __device__ explicit Column(const mb_zfactors_work &w)
        : n(int(w.B.m)), b(mb_zmatrix_member(w.B, blockIdx.y) + own_column() * w.B.ld),
          kept(mb_zmatrix_member(w.kept, blockIdx.y) + own_column() * w.kept.ld),
          sources(w.sources ? w.sources + blockIdx.y * w.B.m : nullptr),
          is_raised(w.is_raised[own_column() + blockIdx.y * w.B.n])
    {
    }
};

// One more block takes the diagonal of A.
__global__ __launch_bounds__(MOST_THREADS) void zfactors_begin_kernel(const mb_zfactors_work w)
{
    await_inputs();
    if (blockIdx.x == gridDim.x - 1)
        return find_weight(w);
    if (own_column() >= w.B.n)
        return;
    const Column c(w);
    const int *sources = mb_zfactors_swaps_last(&w.F) ? nullptr : c.sources;
    const bool may_swap = mb_zfactors_may_swap(c.sources),
               is_tiny = !holds_for_any(c.n, c.b, [](T b) { return !mb_zfactors_is_tiny(b); });
    if (threadIdx.x == 0)
        c.is_raised = is_tiny;
    copy_column(c.n, c.b, c.kept);
    wait_for_column();
    if (may_swap && (sources || is_tiny))
        copy_column(c.n, c.kept, c.b, is_tiny ? mb_zfactors_raise() : 1, sources);
}

__global__ __launch_bounds__(MOST_THREADS, 2) void zfactors_end_kernel(const mb_zfactors_work w)
{
    await_inputs();
    if (own_column() >= w.B.n)
        return;
    const Column c(w);
    const int *sources = mb_zfactors_swaps_last(&w.F) ? c.sources : nullptr;
    const Real weight = w.weights[blockIdx.y];
    const bool is_raised = c.is_raised,
               is_sound =
                   mb_zfactors_may_swap(c.sources) && mb_zfactors_is_finite(c.b[0]) &&
                   holds_for_any(c.n, c.b, [&](T x) { return mb_zfactors_is_large(x, weight); });
    if (!is_sound) {
        wait_for_column();
        copy_column(c.n, c.kept, c.b);
        wait_for_column();
        if (threadIdx.x < WARP)
            mb_zfactors_solve_scaled({int(threadIdx.x), WARP}, &w.F, blockIdx.y, c.b);
    } else if (sources || is_raised) {
        copy_column(c.n, c.b, c.kept);
        wait_for_column();
        copy_column(c.n, c.kept, c.b, is_raised ? 1 / mb_zfactors_raise() : 1, sources);
    }
}

Grid grid_for(mb_zmatrix B, unsigned more_blocks)
{
    const bool warps_suffice = B.n * B.stack.count >= MANY_COLUMNS;
    const int64_t threads = mb_min(mb_roundup(mb_ceildiv(B.m, HELD), WARP),
                                   warps_suffice ? WARP : MOST_THREADS),
                  columns = threads == WARP ? mb_min(B.n, 4) : 1;
    return {dim3(unsigned(mb_ceildiv(B.n, columns)) + more_blocks, unsigned(B.stack.count)),
            dim3(unsigned(threads), unsigned(columns))};
}

} // namespace

void mb_zfactors_begin_cuda(mb_call *call, const mb_zfactors_work *work)
{
    launch(zfactors_begin_kernel, grid_for(work->B, 1), call, *work);
}

void mb_zfactors_end_cuda(mb_call *call, const mb_zfactors_work *work)
{
    launch(zfactors_end_kernel, grid_for(work->B, 0), call, *work);
}
