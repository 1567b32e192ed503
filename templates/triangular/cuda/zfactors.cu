// In both kernels a block takes a column, and blockIdx.y is the member.
// @precisions normal z -> s d c
#include "cuda/crew.cuh"
#include "triangular/zfactors_scaled.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int MOST_THREADS = 512, HELD = 4;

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
    return __syncthreads_or(holds);
}

__device__ void copy_column(int n, Real scale, const int *sources, const T *from, T *to)
{
    for (int first = int(threadIdx.x); first < n; first += HELD * int(blockDim.x)) {
        T held[HELD];
#pragma unroll
        for (int e = 0; e < HELD; e++) {
            const int i = min(first + e * int(blockDim.x), n - 1);
            held[e] = from[sources ? sources[i] : i];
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
    const auto lower = [](Real a, Real b) { return fmin(a, b); };
    const mb_zmatrix A = mb_zmatrix_alone(w.F.A, blockIdx.y);
    Real least = 1;
#pragma unroll 4
    for (int64_t i = threadIdx.x; i < A.n; i += blockDim.x)
        least = lower(least, mb_zfactors_weight(&w.F, A.data[i * (A.ld + 1)]));
    least = combine_run(WARP, least, lower);
    if (threadIdx.x % WARP == 0)
        of_warps[threadIdx.x / WARP] = least;
    __syncthreads();
    if (threadIdx.x >= WARP)
        return;
    least = combine_run(WARP, threadIdx.x < blockDim.x / WARP ? of_warps[threadIdx.x] : 1, lower);
    if (threadIdx.x == 0)
        w.weights[blockIdx.y] = least;
}

struct Column {
    int n;
    T *b, *y;
    const int *sources;
    bool &is_raised;

    __device__ explicit Column(const mb_zfactors_work &w)
        : n(int(w.B.m)), b(mb_zmatrix_member(w.B, blockIdx.y) + blockIdx.x * w.B.ld),
          y(mb_zmatrix_member(w.Y, blockIdx.y) + blockIdx.x * w.Y.ld),
          sources(w.sources ? w.sources + blockIdx.y * w.B.m : nullptr),
          is_raised(w.is_raised[blockIdx.x + blockIdx.y * w.B.n])
    {
    }
};

// One more block takes the diagonal of A.
__global__ __launch_bounds__(MOST_THREADS) void zfactors_load_kernel(const mb_zfactors_work w)
{
    await_inputs();
    if (blockIdx.x == w.B.n)
        return find_weight(w);
    const Column c(w);
    const bool is_valid = !c.sources || c.sources[0] >= 0,
               is_tiny = !holds_for_any(c.n, c.b, [](T b) { return !mb_zfactors_is_tiny(b); });
    if (threadIdx.x == 0)
        c.is_raised = is_tiny;
    const Real scale = is_tiny ? MB_FACTORS_RAISE : 1;
    copy_column(c.n, is_valid ? scale : NAN,
                is_valid && !mb_zfactors_swaps_last(&w.F) ? c.sources : nullptr, c.b, c.y);
}

__global__ __launch_bounds__(MOST_THREADS, 2) void zfactors_store_kernel(const mb_zfactors_work w)
{
    await_inputs();
    const Column c(w);
    const Real weight = w.weights[blockIdx.y], scale = c.is_raised ? 1 / MB_FACTORS_RAISE : 1;
    if (mb_zfactors_is_finite(c.y[0]) &&
        holds_for_any(c.n, c.y, [&](T y) { return mb_zfactors_is_large(y, weight); }))
        copy_column(c.n, scale, mb_zfactors_swaps_last(&w.F) ? c.sources : nullptr, c.y, c.b);
    else if (threadIdx.x < WARP)
        mb_zfactors_solve_scaled({int(threadIdx.x), WARP}, &w.F, blockIdx.y, c.b);
}

Grid grid_for(mb_zmatrix B, int64_t columns)
{
    return {dim3(unsigned(columns), unsigned(B.stack.count)),
            unsigned(mb_min(mb_roundup(mb_ceildiv(B.m, HELD), WARP), MOST_THREADS))};
}

} // namespace

void mb_zfactors_load_cuda(mb_call *call, const mb_zfactors_work *work)
{
    launch(zfactors_load_kernel, grid_for(work->B, work->B.n + 1), call, *work);
}

void mb_zfactors_store_cuda(mb_call *call, const mb_zfactors_work *work)
{
    launch(zfactors_store_kernel, grid_for(work->B, work->B.n), call, *work);
}
