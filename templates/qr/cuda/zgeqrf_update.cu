// W = T^H V^H C for one panel's reflectors, at sizes where cuBLAS's launch latency would dominate.
// T is never formed: its inverse is the upper triangle of V^H V with 1 / tau on the diagonal.
// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "qr/zgeqr2.h"

#include "cuda/elimination.cuh"
#include "cuda/launch.cuh"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;
using Tile = HeldTile<T>;

constexpr int64_t MOST_PARTS = 16;
static_assert(MB_QR_URGENT == TILE_SIDE);

// A tile's rows stand for 32 columns of C. `parts` has a column of tiles for each part of C's rows.
__device__ inline Strided<T> part_tile(const Strided<T> &parts, unsigned tile, int part)
{
    return parts.tile(int64_t(tile) * TILE_SIDE, int64_t(part) * TILE_SIDE);
}

// Leaves the transpose of -V^H C, summed over the rows of part blockIdx.y.
__global__ __launch_bounds__(TILE_THREADS, sizeof(T) == 16 ? 2 : 4) void zgeqrf_parts_kernel(
    Strided<T> CT, Strided<T> VT, int64_t part_rows, Strided<T> parts)
{
    __shared__ Tile::Shared shared;
    const Strided<T> own = part_tile(parts, blockIdx.x, int(blockIdx.y));
    const int64_t top = blockIdx.y * part_rows, rows = mb_min(part_rows, CT.n - top);
    await_inputs();
    Tile tile = {};
    tile.subtract(CT.block(int64_t(blockIdx.x) * TILE_SIDE, top, own.m, rows),
                  VT.block(0, top, VT.m, rows), true, shared, [](int64_t) {});
    tile.store(own);
}

// The first blocks each take a tile of C's first columns. They all form those columns of W, and
// use them at once. Each further block stores a tile of the rest of W.
__global__ __launch_bounds__(TILE_THREADS) void zgeqrf_weights_kernel(Strided<T> parts,
                                                                      Strided<T> G, const T *tau,
                                                                      Strided<T> V, Strided<T> C,
                                                                      Strided<T> WT)
{
    constexpr int BATCH = sizeof(T) == 16 ? 4 : 8;
    __shared__ Tile::Shared shared;
    __shared__ T scales[TILE_SIDE];
    const int count = int(parts.n / TILE_SIDE), k = int(G.n);
    const auto down = unsigned(mb_ceildiv(C.m, TILE_SIDE));
    const unsigned own = blockIdx.x < down ? 0 : blockIdx.x - down + 1;
    const int64_t top = int64_t(blockIdx.x) * TILE_SIDE;
    Tile::Buffer &triangle = shared.p;
    await_inputs();
    Tile gram, tile = {};
    gram.load(G.block(1, 0, k - 1, k), true);
    const T scale = int(threadIdx.x) < k ? conj(tau[threadIdx.x]) : T{};
    for (int first = 0; first < count; first += BATCH) {
        Tile batch[BATCH];
#pragma unroll
        for (int b = 0; b < BATCH; b++)
            batch[b].load(first + b < count ? part_tile(parts, own, first + b) : Strided<T>{});
#pragma unroll
        for (const Tile &part : batch)
#pragma unroll
            for (int s = 0; s < Tile::SLOTS; s++)
                tile.a[s] = tile.a[s] - part.a[s];
    }
    Tile v, c;
    v.load(own == 0 ? V.tile(top, 0) : Strided<T>{});
    c.load(own == 0 ? C.tile(top, 0) : Strided<T>{});
    // G was loaded without its diagonal, and goes back down a row.
    gram.each_element([&](const T &x, int j) { triangle[Tile::row() + 1 + j * Tile::LD] = x; });
    if (threadIdx.x < TILE_SIDE)
        scales[threadIdx.x] = scale;
    __syncthreads();
    tile.solve(triangle, k, [&](T x, int j) { return scales[j] == 0 ? T{} : scales[j] * x; });
    if (own == 0) {
        c.subtract(v, tile, shared);
        c.store(C.tile(top, 0));
    } else {
        tile.store(WT.tile(int64_t(own) * TILE_SIDE, 0));
    }
}

int64_t blocks_to_fill(const mb_call *call)
{
    return int64_t(3) * device_of(call)->multiprocessors;
}

bool is_small(const mb_call *call, mb_zmatrix C)
{
    const int64_t tiles = mb_ceildiv(C.m, TILE_SIDE) * mb_ceildiv(C.n, TILE_SIDE);
    return mb_max(C.m, C.n) <= MB_QR_SMALL_SIDE &&
           tiles <= mb_min(mb_tuned(MB_QR_SMALL_UPDATE, mb_call_arch(call)), 1 << 15);
}

// The update is C -= V W. This makes it in the urgent columns, and gives W for the others.
void find_weights(mb_call *call, mb_zmatrix V, mb_zmatrix G, mb_zvector tau, mb_zmatrix C,
                  mb_zmatrix W)
{
    MB_SCOPE(call);
    const int64_t tiles = mb_ceildiv(C.n, TILE_SIDE),
                  wanted = mb_min(MOST_PARTS, mb_ceildiv(blocks_to_fill(call), tiles)),
                  part_rows = mb_roundup(mb_max(2 * TILE_SIDE, mb_ceildiv(C.m, wanted)), TILE_SIDE),
                  count = mb_ceildiv(C.m, part_rows);
    const Strided<T> parts = strided(mb_zmatrix_scratch(call, C.n, count * TILE_SIDE), false);
    launch(zgeqrf_parts_kernel, {dim3(unsigned(tiles), unsigned(count)), TILE_THREADS}, call,
           strided(C, true), strided(V, true), part_rows, parts);
    launch(zgeqrf_weights_kernel, {unsigned(mb_ceildiv(C.m, TILE_SIDE) + tiles - 1), TILE_THREADS},
           call, parts, strided(G, false), tau.data, strided(V, false), strided(C, false),
           strided(W, true));
}

} // namespace

bool mb_zgeqrf_update_small_cuda(mb_call *call, mb_zgeqr2_plan *plan, mb_zmatrix V, mb_zmatrix G,
                                 mb_zvector tau, mb_zmatrix C, bool has_next)
{
    if (!plan->W.data || !mb_is_single(tau.stack) || !is_small(call, C))
        return false;
    const int64_t urgent = mb_min(MB_QR_URGENT, C.n);
    const mb_zmatrix W = mb_zmatrix_block(plan->W, 0, 0, V.n, C.n);
    find_weights(call, V, mb_zmatrix_block(G, 0, 0, V.n, V.n), tau, C, W);
    if (has_next)
        plan->lagging = {V, mb_zmatrix_from(W, 0, urgent), mb_zmatrix_from(C, 0, urgent)};
    else
        mb_zmatmul_subtract(call, V, mb_zmatrix_from(W, 0, urgent), mb_zmatrix_from(C, 0, urgent));
    return true;
}
