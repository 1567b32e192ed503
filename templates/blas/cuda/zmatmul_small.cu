// @precisions normal z -> s d c
#include "blas/zblas.h"

#include "cuda/elimination.cuh"
#include "cuda/launch.cuh"
#include "stack.h"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;
using Tile = HeldTile<T>;

// A block takes a tile of C.
__global__ __launch_bounds__(TILE_THREADS, sizeof(T) == 16 ? 2 : 4) void zmatmul_subtract_kernel(
    Strided<T> A, Strided<T> BT, Strided<T> C, bool beside)
{
    __shared__ Tile::Shared shared;
    const int64_t i = int64_t(blockIdx.x) * TILE_SIDE, j = int64_t(blockIdx.y) * TILE_SIDE;
    const Strided<T> own = C.tile(i, j);
    if (!beside)
        await_inputs();
    Tile tile;
    tile.load(own);
    tile.subtract(A.block(i, 0, own.m, A.n), BT.block(j, 0, own.n, A.n), false, shared,
                  [](int64_t) {});
    tile.store(own);
    if (beside && i == 0 && j == 0)
        await_inputs();
}

void run(mb_call *call, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C, bool beside)
{
    const dim3 tiles(unsigned(mb_ceildiv(C.m, TILE_SIDE)), unsigned(mb_ceildiv(C.n, TILE_SIDE)));
    launch(zmatmul_subtract_kernel, {tiles, TILE_THREADS}, call, strided(A, false),
           strided(B, true), strided(C, false), beside);
}

} // namespace

bool mb_zmatmul_subtract_cuda(mb_call *call, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C)
{
    const int64_t products =
        mb_ceildiv(C.m, TILE_SIDE) * mb_ceildiv(C.n, TILE_SIDE) * mb_ceildiv(A.n, TILE_SIDE);
    const int64_t most = mb_min(mb_tuned(MB_SMALL_UPDATE, mb_call_arch(call)), UINT16_MAX);
    if (!mb_is_single(C.stack) || products == 0 || products > most)
        return false;
    run(call, A, B, C, false);
    return true;
}

void mb_zmatmul_subtract_beside_cuda(mb_call *call, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C)
{
    run(call, A, B, C, true);
}
