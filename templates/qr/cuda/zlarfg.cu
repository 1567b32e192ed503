// @precisions normal z -> s d c
#include "qr/zqr.h"

#include "cuda/reflector.cuh"
#include "cuda/team_reduce.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 512, MOST_IN_ONE_BLOCK = 16 * THREADS;

// Three passes, the later ones from cache: the largest part, the scaled norm, and v. A thread has
// the same elements in each.
__global__ __launch_bounds__(THREADS) void zlarfg_kernel(int64_t length, T *alpha, T *x,
                                                         int64_t incx, T *tau, Team team)
{
    await_inputs();
    const T first = *alpha;
    const auto largest = [&] {
        Real size = 0;
#pragma unroll 4
        for (int64_t i = grid_thread(); i < length; i += grid_threads())
            size = fmax(size, largest_part(x[i * incx]));
        // Messages do not order other memory, and block 0 overwrites alpha once it has them all. So
        // each message is made to depend on the block's read of alpha. If that is NaN, so are the
        // results anyway.
        if (isnan(real(first)) || isnan(imag(first)))
            size = 1;
        return combine_threads<THREADS>(team, size, Larger{});
    };
    Real scale;
    const Reflector<T> h = rescaled_reflector(first, scale, largest, [&](Real factor) {
        Real squares = 0;
#pragma unroll 4
        for (int64_t i = grid_thread(); i < length; i += grid_threads())
            squares = add_square(x[i * incx] * factor, squares);
        return combine_threads<THREADS>(team, squares, Add{});
    });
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
    const mb_device *device = device_of(call);
    const int64_t least =
        x.n < MOST_IN_ONE_BLOCK ? MOST_IN_ONE_BLOCK : mb_tuned(MB_LARFG_SHARE, device->arch);
    // The loops take four elements at a time, and any that are left one by one.
    const int64_t filling = mb_roundup(mb_ceildiv(x.n + 1, device->multiprocessors), 4 * THREADS);
    const int blocks = int(mb_ceildiv(x.n + 1, mb_max(least, filling)));
    MB_SCOPE(call);
    mb_sync_buffer sync = sync_scratch(call, blocks > 1 ? Team::message_count(blocks, 1) : 0);
    launch_team(zlarfg_kernel, {unsigned(blocks), THREADS}, blocks, call, x.n, alpha, x.data, x.inc,
                tau, next_team(&sync, blocks, 2));
}
