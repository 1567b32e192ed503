// @precisions normal z -> s d c
#include "cuda/elimination.cuh"
#include "lu/cuda/zgetf2.cuh"

namespace
{

using Tile = HeldTile<T>;

// A block takes 32 columns beside the panel, as the rows of a tile of the transpose. So the lanes
// that share a column are in one warp, and can move its elements without a barrier.
//
// The first `right` blocks are right of the panel. There the rows that have come to the top lose
// their products with the block of columns so far, and are solved with the panel's triangle. The
// others only swap, in the columns from `begin` up to `end`.
__global__ __launch_bounds__(TILE_THREADS, sizeof(T) == 16 ? 2 : 4) void zgetrf_rows_kernel(
    const mb_zlu lu, unsigned right, int64_t begin, int64_t end)
{
    __shared__ Tile::Shared shared;
    const Work &work = work_of(lu);
    const Strided<T> A = strided(lu.A, false), AT = strided(lu.A, true);
    const int count = int(lu.count);
    const bool is_right = blockIdx.x < right;
    const int64_t left = is_right ? lu.first + count + int64_t(blockIdx.x) * TILE_SIDE
                                  : begin + int64_t(blockIdx.x - right) * TILE_SIDE;
    const Strided<T> own =
        AT.block(left, lu.first, mb_min((is_right ? A.n : end) - left, TILE_SIDE), count);
    const int length = Tile::row() < own.m ? count : 0;
    T *const column = &own(Tile::row(), 0);
    await_inputs();

    Tile tile, displaced, triangle;
    int64_t targets[Tile::SLOTS];
    displaced.load(own);
    triangle.load(A.block(lu.first, lu.first, is_right ? count : 0, count));
#pragma unroll
    for (int s = 0; s < Tile::SLOTS; s++) {
        const bool exists = Tile::column(s) < length;
        targets[s] = exists ? work.target[Tile::column(s)] : 0;
        tile.a[s] = exists ? column[work.source[Tile::column(s)]] : T{};
    }
    __syncwarp();
#pragma unroll
    for (int s = 0; s < Tile::SLOTS; s++)
        if (targets[s] >= count)
            column[targets[s]] = displaced.a[s];

    if (is_right) {
        const int64_t rank = lu.first - lu.block;
        tile.subtract(AT.block(left, lu.block, own.m, rank),
                      A.block(lu.first, lu.block, count, rank), false, shared, [](int64_t) {});
        triangle.put(shared.q);
        __syncthreads();
        tile.solve(shared.q, count, [](T x, int) { return x; });
    }
    tile.store(own);
}

void run(mb_call *call, const mb_zlu *lu, int64_t on_the_right, int64_t begin, int64_t end)
{
    const auto right = unsigned(mb_ceildiv(on_the_right, TILE_SIDE)),
               blocks = right + unsigned(mb_ceildiv(end - begin, TILE_SIDE));
    if (blocks > 0)
        launch(zgetrf_rows_kernel, {blocks, TILE_THREADS}, call, *lu, right, begin, end);
}

} // namespace

// The block's own columns are a factor of the product, so they are swapped first.
void mb_zgetrf_rows_cuda(mb_call *call, mb_zlu *lu)
{
    run(call, lu, 0, lu->block, lu->first);
    run(call, lu, lu->A.n - lu->first - lu->count, 0, lu->block);
}
