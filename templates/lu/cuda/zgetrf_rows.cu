// @precisions normal z -> s d c
#include "cuda/elimination.cuh"
#include "lu/cuda/zgetf2.cuh"

namespace
{

using Tile = HeldTile<T>;

struct Columns {
    int64_t begin, end;

    __host__ __device__ unsigned tiles() const
    {
        return unsigned(mb_ceildiv(end - begin, TILE_SIDE));
    }
};

// A block takes 32 columns beside the panel, as the rows of a tile of the transpose. So the lanes
// that share a column are in one warp, and can move its elements without a barrier.
//
// The first blocks are `right` of the panel. They swap, subtract the products with the block's
// finished columns from the panel's rows (gemm), and solve with the panel's triangle (trsm). The
// others only swap.
__global__ __launch_bounds__(TILE_THREADS,
                             sizeof(T) == 16 ? 2 : 4) void zgetrf_rows_kernel(const mb_zlu all,
                                                                              Columns right,
                                                                              Columns swapped)
{
    __shared__ Tile::Shared shared;
    await_inputs();
    const mb_zlu lu = member_of(all, blockIdx.y);
    const Swaps &swaps = swaps_of(lu);
    const Strided<T> A = strided(lu.A, false), AT = strided(lu.A, true);
    const int count = int(lu.count);
    const bool is_right = blockIdx.x < right.tiles();
    const int64_t left = is_right ? right.begin + int64_t(blockIdx.x) * TILE_SIDE
                                  : swapped.begin + int64_t(blockIdx.x - right.tiles()) * TILE_SIDE;
    const Strided<T> own = AT.block(
        left, lu.first, mb_min((is_right ? right.end : swapped.end) - left, TILE_SIDE), count);
    const int length = Tile::row() < own.m ? count : 0;
    T *const column = &own(Tile::row(), 0);

    Tile tile, displaced, triangle;
    int64_t targets[Tile::SLOTS];
    displaced.load(own);
    triangle.load(A.block(lu.first, lu.first, is_right ? count : 0, count));
#pragma unroll
    for (int s = 0; s < Tile::SLOTS; s++) {
        const bool exists = Tile::column(s) < length;
        targets[s] = exists ? swaps.target[Tile::column(s)] : 0;
        tile.a[s] = exists ? column[swaps.source[Tile::column(s)]] : T{};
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

void run(mb_call *call, const mb_zlu &lu, Columns right, Columns swapped)
{
    if (const unsigned blocks = right.tiles() + swapped.tiles(); blocks > 0)
        launch(zgetrf_rows_kernel, {dim3(blocks, unsigned(lu.A.stack.count)), TILE_THREADS}, call,
               lu, right, swapped);
}

} // namespace

// The block's own columns are a factor of the product, so they are swapped first.
void mb_zgetrf_rows_cuda(mb_call *call, mb_zlu *lu)
{
    run(call, *lu, {}, {lu->block, lu->first});
    run(call, *lu, {lu->first + lu->count, lu->right}, {lu->left, lu->block});
}
