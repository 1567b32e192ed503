// @precisions normal z -> s d c
#include "blas/cuda/ztrsm.cuh"

#include "tuning.h"

namespace
{

using Tile = HeldTile<T>;

// For small triangles, or few systems in each of many members. A system takes `lanes` neighbouring
// lanes, which find as many unknowns at a time.
template <int BATCH>
__global__ void ztrsm_lanes_kernel(const Systems s, int lanes)
{
    await_inputs();
    const int lane = int(threadIdx.x) % lanes, first = int(threadIdx.x) % WARP - lane;
    const int64_t system = grid_thread() / lanes, k = mb_min(system / s.rows, s.B.stack.count - 1),
                  row = system % s.rows;
    const Strided<T> L = s.triangle(k), X = s.unknowns(k);
    for (int64_t top = 0; top < L.n; top += lanes) {
        const int64_t i = top + lane;
        const bool exists = i < L.n && system < s.rows * s.B.stack.count;
        const T pivot = s.pivot(L, i);
        T x = exists ? s.given(X(row, i)) : T{};
#pragma unroll 8
        for (int64_t j = 0; j < (exists ? top : 0); j++)
            x = multiply_add(-conj_if(s.conjugate, X(row, j)), L(i, j), x);
        x = substitute<BATCH>(x, s.unit, mb_zdivisor_exact(pivot), first,
                              int(mb_min(lanes, L.n - top)),
                              [&](int j) { return exists && lane > j ? L(i, top + j) : T{}; });
        if (exists)
            X(row, i) = conj_if(s.conjugate, x);
        __syncwarp();
    }
}

// Of one member.
__host__ __device__ int64_t counts_for(int64_t parts)
{
    return (1 + parts) * COUNT_SPACING;
}

// A block finds a tile of unknowns for 32 systems of a member. It subtracts the earlier tiles as
// other blocks finish them, which `counts` tell.
__global__ __launch_bounds__(TILE_THREADS,
                             sizeof(T) == 16 ? 2 : 4) void ztrsm_tiles_kernel(const Systems s,
                                                                              int *counts)
{
    __shared__ Tile::Shared shared;
    __shared__ mb_zdivisor divisors[TILE_SIDE];
    await_inputs();
    const Strided<T> L = s.triangle(blockIdx.y), all = s.unknowns(blockIdx.y);
    const unsigned parts = gridDim.x / unsigned(mb_ceildiv(L.n, TILE_SIDE));
    counts += blockIdx.y * counts_for(parts);
    const unsigned order = starting_order(counts);
    const int part = int(order % parts), own = int(order / parts);
    int *const count = counts + int64_t(1 + part) * COUNT_SPACING, finished = 0;
    const int64_t first = int64_t(part) * TILE_SIDE, j = int64_t(own) * TILE_SIDE;
    const Strided<T> X = all.block(first, 0, mb_min(all.m - first, TILE_SIDE), all.n),
                     diagonal = L.tile(j, j);
    Tile tile, triangle;
    tile.load(X.tile(0, j));
    triangle.load(diagonal, true);
    if (threadIdx.x < TILE_SIDE)
        divisors[threadIdx.x] = mb_zdivisor_exact(s.pivot(L, j + threadIdx.x));
    // A product with 1 would only wait for the tile before the next loads can start.
    if (s.alpha != 1)
        tile.each_element([&](T &x, int) { x = scaled(s.alpha, x); });
    tile.subtract(X.block(0, 0, X.m, j), L.block(j, 0, diagonal.m, j), s.conjugate, shared,
                  [&](int64_t l) {
                      if (const int k = int(l / TILE_SIDE); k >= finished)
                          finished = await_counts(count, count, k, own - k <= 2);
                  });
    triangle.put(shared.q);
    tile.each_element([&](T &x, int) { x = conj_if(s.conjugate, x); });
    __syncthreads();
    if (s.unit) {
        tile.solve<false>(shared.q, int(diagonal.n), [](T x, int) { return x; });
    } else {
        tile.solve<false>(shared.q, int(diagonal.n),
                          [&](T x, int c) { return mb_zdivisor_estimate(x, divisors[c]); });
        tile.each_element([&](T &x, int c) { x = mb_zdivisor_apply(x, divisors[c]); });
    }
    tile.each_element([&](T &x, int) { x = conj_if(s.conjugate, x); });
    tile.store(X.tile(0, j));
    __syncthreads();
    if (threadIdx.x == 0)
        store_release(count, own + 1);
}

// Returns false for more tiles than suit the card.
bool run_tiles(mb_call *call, const Systems &s)
{
    MB_SCOPE(call);
    const int64_t parts = mb_ceildiv(s.rows, TILE_SIDE), tiles = mb_ceildiv(s.A.n, TILE_SIDE);
    const int64_t count = s.B.stack.count;
    if (parts * tiles * mb_max(count, call->chunk_members) >
        mb_tuned(MB_TRSM_TILES, mb_call_arch(call)))
        return false;
    launch(ztrsm_tiles_kernel, {dim3(unsigned(parts * tiles), unsigned(count)), TILE_THREADS}, call,
           s, static_cast<int *>(mb_scratch_zeroed(call, count * counts_for(parts), sizeof(int))));
    return true;
}

// Up to this many systems of a member do not fill a tile well enough.
constexpr int FEW_SYSTEMS = 4;

// A system's threads are often idle, so many of them only pay while the card has room. This many
// for each system of a member.
int64_t threads_for_each(const mb_call *call, int64_t rows, int64_t members)
{
    return 1024 * int64_t(mb_tuned(MB_TRSM_THREADS_K, mb_call_arch(call))) /
           (rows * mb_max(members, call->chunk_members));
}

bool takes_vectors(const mb_call *call, int64_t n, int64_t rows, int64_t members)
{
    return n > 2 * WARP &&
           (rows * mb_max(members, call->chunk_members) <=
                mb_tuned(MB_TRSM_VECTORS, mb_call_arch(call)) ||
            (rows <= FEW_SYSTEMS && threads_for_each(call, rows, members) >= 8 * WARP));
}

} // namespace

bool mb_ztrsm_cuda(mb_call *call, const mb_ztrsm_args *args)
{
    const Systems s(args);
    const int64_t count = s.B.stack.count, room = threads_for_each(call, s.rows, count);
    // Without enough blocks in shared memory, a block for each tile fills the card better.
    const bool has_many =
        mb_roundup(s.rows, WARP) * mb_max(count, call->chunk_members) * (sizeof(T) == 4 ? 3 : 2) >=
        2 * int64_t(mb_tuned(MB_TRSM_SHARED_SYSTEMS, mb_call_arch(call)));
    const bool has_few = s.rows <= FEW_SYSTEMS;
    if (has_many && has_few && s.rows > FEW_SYSTEMS / 2 && s.A.n > WARP &&
        mb_ztrsm_shared(call, args))
        return true;
    if (takes_vectors(call, s.A.n, s.rows, count)) {
        mb_ztrsm_vectors(call, args);
        return true;
    }
    if (s.A.n > 16 && !has_few)
        return has_many || s.A.n <= 2 * int64_t(TILE_SIDE) ? mb_ztrsm_shared(call, args)
                                                           : run_tiles(call, s);
    // A triangle that few systems share needs all its lanes, to be loaded in whole lines.
    int lanes = 2;
    while (lanes < mb_min(s.A.n, WARP) && (s.rows <= FEW_SYSTEMS || 2 * int64_t(lanes) <= room))
        lanes *= 2;
    constexpr int BATCH = sizeof(T) == 16 ? 4 : 8;
    launch(lanes <= 4 ? ztrsm_lanes_kernel<3> : ztrsm_lanes_kernel<BATCH>,
           {unsigned(mb_ceildiv(count * s.rows * lanes, 128)), 128}, call, s, lanes);
    return true;
}
