// A warp takes some columns beside a member's panel, and a lane one of the panel's top rows. It
// follows that row through all the swaps, so that each element moves only once.
// @precisions normal z -> s d c
#include "vbatched/zvbatched.h"

#include "cuda/tile_list.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int WIDTH = MB_VBATCHED_PANEL, WARPS = 4, THREADS = WARPS * WARP,
              RESIDENT = sizeof(T) == 16 ? 6 : 8;
// The columns of a warp, of a block, and those that are loaded at a time.
constexpr int OWN = 16, SIDE = WARPS * OWN, BATCH = sizeof(T) == 16 ? 2 : 4;

// A has the rows from the panel's first on.
struct PanelSwaps : mb_zgetrf_vbatched_args {
    __device__ int steps(const mb_zmatrix &own) const
    {
        return int(mb_max(0, mb_min(WIDTH, mb_min(own.m, own.n - A.top))));
    }
    __device__ int64_t tiles(int64_t k) const
    {
        const mb_zmatrix own = mb_zvbatched_member(A, k);
        return steps(own) > 0 && own.n > WIDTH ? mb_ceildiv(own.n, SIDE) : 0;
    }
};

// Where a row is after the swap of rows j and p.
__device__ magma_int_t swapped(magma_int_t row, int j, magma_int_t p)
{
    return row == j ? p : row == p ? j : row;
}

__global__ __launch_bounds__(THREADS, RESIDENT) void zlaswp_vbatched_kernel(PanelSwaps a,
                                                                            TileList list)
{
    const int lane = int(threadIdx.x) % WARP;
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t tile) {
        const mb_zmatrix A = mb_zvbatched_member(a.A, k);
        const int64_t first = a.A.top, left = tile * SIDE + int64_t(threadIdx.x) / WARP * OWN,
                      end = mb_min(left + OWN, A.n);
        if (left >= end || (left >= first && left < first + WIDTH))
            return;
        const int steps = a.steps(A);
        const magma_int_t pivot =
            lane < steps ? magma_int_t(a.pivots[k][first + lane] - 1 - first) : 0;
        magma_int_t source = lane, target = lane;
        for (int j = 0, back = steps - 1; j < steps; j++, back--) {
            target = swapped(target, j, shuffle(pivot, j));
            source = swapped(source, back, shuffle(pivot, back));
        }
        for (int64_t j = left; j < end; j += BATCH) {
            T *const columns = A.data + j * A.ld, arriving[BATCH] = {}, leaving[BATCH] = {};
#pragma unroll
            for (int c = 0; c < BATCH; c++)
                if (source != lane && j + c < end) {
                    arriving[c] = columns[source + c * A.ld];
                    leaving[c] = columns[lane + c * A.ld];
                }
            __syncwarp();
#pragma unroll
            for (int c = 0; c < BATCH; c++)
                if (source != lane && j + c < end) {
                    columns[lane + c * A.ld] = arriving[c];
                    if (target >= WARP)
                        columns[target + c * A.ld] = leaving[c];
                }
        }
    });
}

} // namespace

void mb_zlaswp_vbatched_cuda(mb_call *call, const mb_zgetrf_vbatched_args *a, int64_t first)
{
    PanelSwaps swaps = {*a};
    swaps.A = mb_zvbatched_block(a->A, first, 0, INT64_MAX, INT64_MAX);
    launch_on_tiles(zlaswp_vbatched_kernel, {THREADS, RESIDENT}, call, swaps,
                    tiles_in(a->max_n, SIDE));
}
