// @precisions normal z -> s d c
#include "blas/zheadroom.h"

#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 128, BATCH = sizeof(T) == 16 ? 8 : 16;

// The lane's loads past the end repeat the first of their batch, so that none needs a branch.
template <bool EXACT>
__device__ mb_zheadroom_sizes measure(mb_zvector x, int lane, int lanes)
{
    const int64_t step = lanes * x.inc;
    const T *from = x.data + lane * x.inc;
    mb_zheadroom_sizes sizes = {0, DBL_MAX};
    for (int64_t left = x.n - lane; left > 0;
         left -= int64_t(BATCH) * lanes, from += BATCH * step) {
        const int length = int(mb_min(left, int64_t(BATCH) * lanes));
        T batch[BATCH];
#pragma unroll
        for (int b = 0; b < BATCH; b++)
            batch[b] = from[b * lanes < length ? b * step : 0];
#pragma unroll
        for (const T &element : batch)
            sizes = mb_zheadroom_joined(sizes, EXACT ? mb_zheadroom_sizes_of(element)
                                                     : mb_zheadroom_sizes{abs1(element), DBL_MAX});
    }
    return sizes;
}

// A column takes some neighbouring lanes and a row one, so that loads coalesce. blockIdx.y is the
// part of the line. Lines in several parts take one launch that `finds`
// the parts' sizes, and another that `scales`.
template <bool EXACT>
__global__ __launch_bounds__(THREADS, 4) void zheadroom_make_kernel(const mb_zheadroom room,
                                                                    int lanes, Real shrink,
                                                                    bool finds, bool scales,
                                                                    bool beside)
{
    const int lane = int(threadIdx.x) & (lanes - 1);
    const int64_t lines = mb_zheadroom_lines(&room), all = lines * room.A.stack.count,
                  line = grid_thread() >> exponent_of(lanes), own = mb_min(line, all - 1),
                  member = room.A.stack.count > 1 ? own / lines : 0;
    const bool exists = line < all;
    if (!beside)
        await_inputs();
    mb_zvector x = mb_zheadroom_line(&room, own - member * lines, member);
    const int64_t length = room.parts > 1 ? mb_ceildiv(x.n, room.parts) : x.n,
                  top = blockIdx.y * length;
    x = mb_zvector_part(x, top, exists ? mb_min(length, x.n - top) : 0);
    const auto sizes_of = [&](int64_t part) -> mb_zheadroom_sizes & {
        return room.sizes[part * all + line];
    };
    mb_zheadroom_sizes sizes =
        finds ? measure<EXACT>(x, lane, lanes) : mb_zheadroom_sizes{0, DBL_MAX};
    for (int64_t part = lane; !finds && exists && part < room.parts; part += lanes)
        sizes = mb_zheadroom_joined(sizes, sizes_of(part));
    sizes.largest = combine_lanes(lanes, sizes.largest, Larger{});
    if (EXACT)
        sizes.least = combine_lanes(lanes, sizes.least, Smaller{});
    const Real scale =
        EXACT ? mb_zheadroom_exact_scale(sizes, shrink) : mb_zheadroom_scale(sizes.largest, shrink);
    if (exists && lane == 0 && !scales)
        sizes_of(blockIdx.y) = sizes;
    else if (exists && lane == 0 && blockIdx.y == 0)
        room.scales[line] = scale;
    if (scales && scale != 1)
        mb_zheadroom_multiply(x, scale, lane, lanes);
    if (beside && blockIdx.x == 0 && blockIdx.y == 0)
        await_inputs();
}

// A thread looks at the scale of one line, and its warp divides the few lines that have one.
__global__ __launch_bounds__(THREADS) void zheadroom_undo_kernel(const mb_zheadroom room,
                                                                 int64_t top)
{
    const int lane = int(threadIdx.x) % WARP;
    const int64_t lines = mb_zheadroom_lines(&room);
    await_inputs();
    const Real own = grid_thread() < lines * room.A.stack.count ? room.scales[grid_thread()] : 1;
    for (unsigned left = __ballot_sync(ALL_LANES, own != 1); left; left &= left - 1) {
        const int source = __ffs(int(left)) - 1;
        const int64_t line = grid_thread() - lane + source, j = line % lines;
        const mb_zvector x = mb_zheadroom_line(&room, j, line / lines);
        mb_zheadroom_multiply(mb_zvector_part(x, 0, mb_min(x.n, top + j)), 1 / shuffle(own, source),
                              lane, WARP);
    }
}

} // namespace

void mb_zheadroom_make_cuda(mb_call *call, const mb_zheadroom *room, bool beside)
{
    const int64_t wanted =
        mb_max(mb_ceildiv(room->A.m, BATCH), mb_min(room->A.m / 4, 32 / sizeof(T)));
    const int lanes = room->of_rows ? 1 : power_of_two_from(mb_min(wanted, WARP));
    const int64_t threads = mb_zheadroom_lines(room) * room->A.stack.count * lanes;
    const auto kernel = room->is_exact ? zheadroom_make_kernel<true> : zheadroom_make_kernel<false>;
    const Grid grid = {dim3(unsigned(mb_ceildiv(threads, THREADS)), unsigned(room->parts)),
                       THREADS};
    const Real shrink = mb_zheadroom_shrink(room->of_rows ? room->A.n : room->A.m);
    launch(kernel, grid, call, *room, lanes, shrink, true, room->parts == 1, beside);
    if (room->parts > 1)
        launch(kernel, grid, call, *room, lanes, shrink, false, true, false);
}

void mb_zheadroom_undo_cuda(mb_call *call, const mb_zheadroom *room, int64_t top)
{
    const int64_t lines = mb_zheadroom_lines(room) * room->A.stack.count;
    launch(zheadroom_undo_kernel, {unsigned(mb_ceildiv(lines, THREADS)), THREADS}, call, *room,
           top);
}
