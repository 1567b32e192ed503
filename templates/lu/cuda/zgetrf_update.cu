// @precisions normal z -> s d c
#include "cuda/elimination.cuh"
#include "lu/cuda/zgetf2.cuh"
#include "tuning.h"

namespace
{

using Tile = HeldTile<T>;

// A block takes a tile of C.
__global__ __launch_bounds__(TILE_THREADS,
                             sizeof(T) == 16 ? 2 : 4) void zgetrf_update_kernel(Strided<T> L,
                                                                                Strided<T> UT,
                                                                                Strided<T> C)
{
    __shared__ Tile::Shared shared;
    const int64_t i = int64_t(blockIdx.x) * TILE_SIDE, j = int64_t(blockIdx.y) * TILE_SIDE;
    const Strided<T> own = C.tile(i, j);
    await_inputs();
    Tile tile;
    tile.load(own);
    tile.subtract(L.block(i, 0, own.m, L.n), UT.block(j, 0, own.n, L.n), false, shared,
                  [](int64_t) {});
    tile.store(own);
}

} // namespace

bool mb_zgetrf_update_cuda(mb_call *call, mb_zmatrix L, mb_zmatrix U, mb_zmatrix C)
{
    const int64_t down = mb_ceildiv(C.m, TILE_SIDE), across = mb_ceildiv(C.n, TILE_SIDE),
                  products = down * across * mb_ceildiv(L.n, TILE_SIDE);
    const int64_t most = mb_min(mb_tuned(MB_LU_SMALL_UPDATE, mb_call_arch(call)), UINT16_MAX);
    if (!mb_is_single(C.stack) || products == 0 || products > most)
        return false;
    launch(zgetrf_update_kernel, {dim3(unsigned(down), unsigned(across)), TILE_THREADS}, call,
           strided(L, false), strided(U, true), strided(C, false));
    return true;
}
