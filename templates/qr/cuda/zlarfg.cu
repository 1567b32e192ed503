// @precisions normal z -> s d c
#include "qr/zqr.h"

#include "cuda/reflector.cuh"
#include "cuda/team.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 512, PER_BLOCK = 16 * THREADS;

// The norm's sum also carries alpha, so that the thread that overwrites it is the only one to read
// it.
using NormAndAlpha = Combined<THREADS, Real, Add, Add, T>;

// Three passes, the later ones from cache: the largest part, the scaled norm, and v. A thread has
// the same elements in each.
__global__ __launch_bounds__(THREADS) void zlarfg_kernel(int64_t length, T *alpha, T *x,
                                                         int64_t incx, T *tau, Team team)
{
    await_inputs();
    NormAndAlpha squares;
    if (grid_thread() == 0)
        squares.set_element(*alpha);
    Real largest = 0;
#pragma unroll 4
    for (int64_t i = grid_thread(); i < length; i += grid_threads())
        largest = fmax(largest, largest_part(x[i * incx]));
    const Real scale = unit_scale(combine_threads<THREADS>(team, largest, Larger{}));
#pragma unroll 4
    for (int64_t i = grid_thread(); i < length; i += grid_threads())
        squares.value = add_square(x[i * incx] * scale, squares.value);
    squares.share(team);
    const Reflector<T> h = scaled_reflector(squares.element, squares.value, scale);
    if (grid_thread() == 0) {
        *alpha = MAGMA_Z_MAKE(h.beta, 0);
        *tau = h.tau;
    }
    if (h.tau != 0)
#pragma unroll 4
        for (int64_t i = grid_thread(); i < length; i += grid_threads())
            x[i * incx] = x[i * incx] * scale * h.factor;
}

} // namespace

void mb_zlarfg_cuda(mb_call *call, T *alpha, mb_zvector x, T *tau)
{
    const int blocks =
        int(mb_min(mb_ceildiv(x.n + 1, PER_BLOCK), device_of(call)->multiprocessors));
    MB_SCOPE(call);
    mb_board board =
        board_scratch(call, blocks > 1 ? Team::board_posts(blocks, NormAndAlpha::POSTS) : 0);
    launch_team(zlarfg_kernel, {unsigned(blocks), THREADS}, blocks, call, x.n, alpha, x.data, x.inc,
                tau, next_team(&board, blocks, 2));
}
