// In these kernels, neighbouring threads take neighbouring rows, so the accesses coalesce.
// @precisions normal z -> s d c
#include "eigen/zheevd.h"

#include "cuda/scalar.cuh"

namespace
{

using Size = unsigned long long;

constexpr int THREADS = 256, MOST_BLOCKS = 1024;

// The largest of the block's sizes.
__device__ Size largest_of_block(Size size)
{
    __shared__ Size of_warps[THREADS / WARP];
    for (int mask = 1; mask < WARP; mask *= 2)
        if (const Size other = shuffle_xor(size, mask); other > size)
            size = other;
    if (threadIdx.x % WARP == 0)
        of_warps[threadIdx.x / WARP] = size;
    __syncthreads();
    for (const Size other : of_warps)
        size = other > size ? other : size;
    return size;
}

// The blocks take turns at the columns.
template <class Visit>
__device__ void each_element(magma_uplo_t uplo, const mb_zmatrix &A, Visit visit)
{
    for (int64_t j = blockIdx.x; j < A.n; j += gridDim.x)
#pragma unroll 4
        for (int64_t i = mb_rows_begin(uplo, A.m, j) + threadIdx.x; i < mb_rows_end(uplo, A.m, j);
             i += THREADS)
            visit(A.data[i + j * A.ld], i == j);
}

__global__ void zheevd_measure_kernel(magma_uplo_t uplo, mb_zmatrix A, Size *of_blocks)
{
    await_inputs();
    Size largest = 0;
    each_element(uplo, A, [&](magmaDoubleComplex element, bool on_diagonal) {
        if (const Size size = mb_zheevd_size(element, on_diagonal); size > largest)
            largest = size;
    });
    largest = largest_of_block(largest);
    if (threadIdx.x == 0)
        of_blocks[blockIdx.x] = largest;
}

__global__ void zheevd_scale_kernel(magma_uplo_t uplo, mb_zmatrix A, const Size *of_blocks,
                                    mb_zheevd_scaling *scaling)
{
    await_inputs();
    Size largest = 0;
    for (unsigned block = threadIdx.x; block < gridDim.x; block += THREADS)
        largest = of_blocks[block] > largest ? of_blocks[block] : largest;
    const mb_zheevd_scaling found = mb_zheevd_scaling_for(largest_of_block(largest));
    if (grid_thread() == 0)
        *scaling = found;
    if (found.unit != 1)
        each_element(uplo, A, [=](magmaDoubleComplex &element, bool) {
            element = mb_zheevd_in_units(element, found.unit);
        });
}

} // namespace

void mb_zheevd_scale_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A,
                          mb_zheevd_scaling *scaling)
{
    MB_SCOPE(call);
    const Grid grid = {unsigned(mb_min(A.n, MOST_BLOCKS)), THREADS};
    Size *of_blocks = scratch<Size>(call, grid.blocks.x);
    launch(zheevd_measure_kernel, grid, call, uplo, A, of_blocks);
    launch(zheevd_scale_kernel, grid, call, uplo, A, of_blocks, scaling);
}

#if MAGMA_Z_IS_COMPLEX
static __global__ void zheevd_widen_kernel(mb_dmatrix from, mb_zmatrix to)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < to.n; j += gridDim.y)
        for (int64_t i = grid_thread(); i < to.m; i += grid_threads())
            to.data[i + j * to.ld] = MAGMA_Z_MAKE(from.data[i + j * from.ld], 0);
}

void mb_zheevd_widen_cuda(mb_call *call, mb_dmatrix from, mb_zmatrix to)
{
    launch(zheevd_widen_kernel, matrix_grid(to.m, to.n), call, from, to);
}
#endif
