// A block takes 32 systems of a member, and finds their unknowns tile by tile.
// @precisions normal z -> s d c
#include "blas/cuda/ztrsm.cuh"
#include "vbatched/cuda/zsubstitute_vbatched.cuh"

namespace
{

struct Solves {
    int64_t count;
    Systems options;
    mb_zvbatched A, B;

    __device__ Systems member(int64_t k) const
    {
        Systems s = options;
        s.A = mb_zvbatched_member(A, k);
        s.B = mb_zvbatched_member(B, k);
        s.A.m = s.A.n = s.transposes_b ? s.B.m : s.B.n;
        s.rows = s.transposes_b ? s.B.n : s.B.m;
        return s;
    }
    __device__ int64_t tiles(int64_t k) const
    {
        const Systems s = member(k);
        return s.A.n > 0 ? mb_ceildiv(s.rows, TILE_SIDE) : 0;
    }
};

__global__ __launch_bounds__(TILE_THREADS, RESIDENT) void ztrsm_vbatched_kernel(Solves a,
                                                                                TileList list)
{
    __shared__ Tile::Shared shared;
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t part) {
        const Systems s = a.member(k);
        const int64_t top = part * TILE_SIDE;
        const Strided<T> X = s.unknowns(0).block(top, 0, mb_min(s.rows - top, TILE_SIDE), s.A.n);
#pragma unroll 1
        for (int64_t j = 0; j < X.n; j += TILE_SIDE) {
            Tile tile = {};
            if (s.alpha == 0) {
                tile.store(X.tile(0, j));
                continue;
            }
            tile.load(X.tile(0, j));
            tile.each_element([&](T &x, int) { x = scaled(s.alpha, x); });
            solve_tile(tile, X, s.triangle(0), j, s.conjugate, s.unit, shared);
        }
    });
}

} // namespace

void mb_ztrsm_vbatched_cuda(mb_call *call, const mb_ztrsm_vbatched_args *a)
{
    launch_on_tiles(ztrsm_vbatched_kernel, {TILE_THREADS, RESIDENT}, call,
                    Solves{a->count, Systems(&a->options), a->A, a->B},
                    tiles_in(a->options.side == MagmaLeft ? a->max_n : a->max_m, TILE_SIDE));
}
