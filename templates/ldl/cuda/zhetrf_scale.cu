// A warp takes whole columns of a member, which is blockIdx.y. The first kernel leaves the sizes
// that each block has found, and each warp of the second joins them.
// @precisions normal z -> s d c
#include "ldl/cuda/zhetrf.cuh"

namespace
{

constexpr int THREADS = 256, WARPS = THREADS / WARP;
constexpr int BATCH = 8; // columns whose loads are in flight together

// Calls visit(element, where it is, is on the diagonal) for the thread's part of the triangle.
template <class Visit>
__device__ void each_own(const mb_zldl &f, Visit visit)
{
    const mb_zmatrix A = mb_zmatrix_alone(f.A, blockIdx.y);
    for (int64_t first = grid_thread() / WARP * BATCH; first < A.n;
         first += grid_threads() / WARP * BATCH)
        for (int64_t i = first + threadIdx.x % WARP; i < A.n; i += WARP) {
            T elements[BATCH];
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                elements[b] = first + b <= i ? *mb_zldl_at(f.uplo, &A, i, first + b) : T{};
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                if (first + b <= i)
                    visit(elements[b], mb_zldl_at(f.uplo, &A, i, first + b), first + b == i);
        }
}

__device__ mb_zheadroom_sizes all_joined(const mb_zheadroom_sizes *parts, int count)
{
    mb_zheadroom_sizes sizes = {0, DBL_MAX};
    for (int i = int(threadIdx.x) % WARP; i < count; i += WARP)
        sizes = mb_zheadroom_joined(sizes, parts[i]);
    return joined_sizes(WARP, sizes);
}

__global__ __launch_bounds__(THREADS) void zhetrf_measure_kernel(const __grid_constant__ mb_zldl f,
                                                                 mb_zheadroom_sizes *parts)
{
    __shared__ mb_zheadroom_sizes of_warps[WARPS];
    await_inputs();
    mb_zheadroom_sizes sizes = {0, DBL_MAX};
    each_own(f, [&](T a, T *, bool on_diagonal) {
        sizes = mb_zheadroom_joined(sizes,
                                    mb_zheadroom_sizes_of(real_if(f.hermitian && on_diagonal, a)));
    });
    sizes = joined_sizes(WARP, sizes);
    if (threadIdx.x % WARP == 0)
        of_warps[threadIdx.x / WARP] = sizes;
    __syncthreads();
    sizes = all_joined(of_warps, WARPS);
    if (threadIdx.x == 0)
        parts[blockIdx.y * gridDim.x + blockIdx.x] = sizes;
}

__global__ __launch_bounds__(THREADS) void zhetrf_scale_kernel(const __grid_constant__ mb_zldl f,
                                                               const mb_zheadroom_sizes *parts,
                                                               magma_zreal_t *scales)
{
    await_inputs();
    const magma_zreal_t scale =
        mb_zldl_scale(all_joined(parts + size_t(blockIdx.y) * gridDim.x, int(gridDim.x)), f.A.n);
    if (grid_thread() == 0)
        scales[blockIdx.y] = scale;
    if (scale != 1)
        each_own(f, [&](T a, T *place, bool) { *place = mb_zheadroom_times(a, scale); });
}

} // namespace

const magma_zreal_t *mb_zhetrf_scale_cuda(mb_call *call, const mb_zldl *f)
{
    const int64_t members = f->A.stack.count,
                  filling = 4 * int64_t(device_of(call)->multiprocessors),
                  blocks = mb_min(mb_ceildiv(f->A.n, WARPS * BATCH),
                                  mb_ceildiv(filling, mb_max(members, call->chunk_members)));
    auto *const parts = scratch<mb_zheadroom_sizes>(call, members * blocks);
    auto *const scales = scratch<magma_zreal_t>(call, members);
    const Grid grid = {dim3(unsigned(blocks), unsigned(members)), THREADS};
    launch(zhetrf_measure_kernel, grid, call, *f, parts);
    launch(zhetrf_scale_kernel, grid, call, *f, parts, scales);
    return scales;
}
