// @precisions normal z -> s d c
#include "ldl/zhetrs.h"

#include "cuda/launch.cuh"

static __global__ void zhetrs_items_kernel(const __grid_constant__ mb_zhetrs_state s,
                                           mb_zhetrs_step step, int64_t count)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < count * s.B.stack.count; i += grid_threads())
        mb_zhetrs_item(&s, step, i / count, i % count);
}

void mb_zhetrs_items_cuda(mb_call *call, const mb_zhetrs_state *s, mb_zhetrs_step step,
                          int64_t count)
{
    launch(zhetrs_items_kernel, flat_grid(count * s->B.stack.count), call, *s, step, count);
}

// A block takes columns of member blockIdx.y, and a thread one of the two rows of a swap. It
// follows that back through all swaps, so each element moves once. Threads with one row agree.
static __global__ __launch_bounds__(2 * MB_LDL_SOLVE_PANEL) void zhetrs_swap_kernel(
    const __grid_constant__ mb_zhetrs_state s, bool is_back)
{
    await_inputs();
    const mb_zmatrix B = mb_zmatrix_alone(s.B, blockIdx.y);
    const mb_zhetrs_column *const columns = s.columns + blockIdx.y * B.m + s.first;
    const int width = int(s.P.n);
    const mb_zhetrs_column own = columns[min(int(threadIdx.x) / 2, width - 1)];
    const int64_t row = threadIdx.x % 2 ? own.to : own.from;
    int64_t source = row;
    for (int l = 0; l < width; l++)
        source = mb_zhetrs_swapped(columns[is_back ? l : width - 1 - l], source);
    const bool moves = source != row && int(threadIdx.x) < 2 * width;
    for (int64_t j = blockIdx.x; j < B.n; j += gridDim.x) {
        const magmaDoubleComplex x = moves ? *mb_zldl_at(s.f.uplo, &B, source, j) : MAGMA_Z_ZERO;
        __syncthreads();
        if (moves)
            *mb_zldl_at(s.f.uplo, &B, row, j) = x;
    }
}

void mb_zhetrs_swap_cuda(mb_call *call, const mb_zhetrs_state *s, bool is_back)
{
    constexpr int64_t ENOUGH_BLOCKS = 1024;
    const int64_t members = s->B.stack.count,
                  blocks = mb_min(s->B.n, mb_ceildiv(ENOUGH_BLOCKS, members));
    launch(zhetrs_swap_kernel,
           {dim3(unsigned(blocks), unsigned(members)), unsigned(mb_roundup(2 * s->P.n, WARP))},
           call, *s, is_back);
}
