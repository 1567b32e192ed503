// The step that trsm and potrf share.
// @precisions normal z -> s d c
#pragma once

#include "cuda/elimination.cuh"
#include "cuda/tile_list.cuh"
#include "vbatched/zvbatched.h"

namespace
{

using T = magmaDoubleComplex;
using Tile = HeldTile<T>;

constexpr int RESIDENT = sizeof(T) == 16 ? 2 : 4;

// X has up to 32 rows of X L^T = B, or of X L^H = B, and is known before column j. This finds and
// stores its tile there, from that of B. It ends with a barrier.
__device__ inline void solve_tile(Tile &tile, const Strided<T> &X, const Strided<T> &L, int64_t j,
                                  bool conjugate, bool unit, Tile::Shared &shared)
{
    __shared__ mb_zdivisor divisors[TILE_SIDE];
    const Strided<T> diagonal = L.tile(j, j);
    tile.subtract<true>(X.block(0, 0, X.m, j), L.block(j, 0, diagonal.m, j), conjugate, shared,
                        [](int64_t) {});
    Tile triangle;
    triangle.load(diagonal, true);
    triangle.put(shared.q, conjugate);
    if (const int c = int(threadIdx.x); c < TILE_SIDE)
        divisors[c] = mb_zdivisor_exact(unit || c >= diagonal.n
                                            ? from_real<T>(1)
                                            : conj_if(conjugate, __ldcg(&diagonal(c, c))));
    __syncthreads();
    tile.solve<false>(shared.q, int(diagonal.n),
                      [&](T x, int c) { return unit ? x : mb_zdivisor_estimate(x, divisors[c]); });
    if (!unit)
        tile.each_element([&](T &x, int c) { x = mb_zdivisor_apply(x, divisors[c]); });
    tile.store(X.tile(0, j));
    __syncthreads();
}

} // namespace
