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

// X has up to 32 rows of X L^T = alpha B, or of X L^H = alpha B, and is known before column j. This
// finds its tile there, in place of B's. It ends with a barrier.
//
// Where a j above 0 is RARE, plain loops for it leave the registers to more blocks.
template <bool RARE = false>
__device__ inline void solve_tile(T alpha, const Strided<T> &X, const Strided<T> &L, int64_t j,
                                  bool conjugate, bool unit, Tile::Shared &shared)
{
    __shared__ mb_zdivisor divisors[TILE_SIDE];
    const Strided<T> diagonal = L.tile(j, j);
    const int own = int(threadIdx.x);
    Tile tile, triangle;
    tile.load(X.tile(0, j));
    triangle.load(diagonal, true);
    const T pivot = unit || own >= diagonal.n ? from_real<T>(1) : __ldcg(&diagonal(own, own));
    tile.each_element([&](T &x, int) { x = scaled(alpha, x); });
    if constexpr (RARE)
        for (int64_t l = 0; l < j && Tile::row() < X.m; l++)
            tile.each_element([&](T &x, int c) {
                if (c < diagonal.n)
                    x = multiply_add(-X(Tile::row(), l), conj_if(conjugate, L(j + c, l)), x);
            });
    else
        tile.subtract<true>(X.block(0, 0, X.m, j), L.block(j, 0, diagonal.m, j), conjugate, shared,
                            [](int64_t) {});
    triangle.put(shared.q, conjugate);
    if (own < TILE_SIDE)
        divisors[own] = mb_zdivisor_exact(conj_if(conjugate, pivot));
    __syncthreads();
    tile.solve<false>(shared.q, int(diagonal.n),
                      [&](T x, int c) { return unit ? x : mb_zdivisor_estimate(x, divisors[c]); });
    if (!unit)
        tile.each_element([&](T &x, int c) { x = mb_zdivisor_apply(x, divisors[c]); });
    tile.store(X.tile(0, j));
    __syncthreads();
}

} // namespace
