// @precisions normal z -> s d c
#include "blas/cuda/ztrsm.cuh"

#include "tuning.h"

namespace
{

using Tile = HeldTile<T>;

// For small triangles, or few systems in each of many members. A system takes `lanes` neighbouring
// lanes, which find as many unknowns at a time.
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
        x = substitute<4>(x, s.unit, mb_zdivisor_exact(pivot), first, int(mb_min(lanes, L.n - top)),
                          [&](int j) { return exists && lane > j ? L(i, top + j) : T{}; });
        if (exists)
            X(row, i) = conj_if(s.conjugate, x);
        __syncwarp();
    }
}

// The alignment lets a thread load several of its parts at once.
struct alignas(16) Divisor {
    mb_zdivisor value;
};

// Finds the unknowns from column j on, for the up to 32 systems of X. await(l) is called before
// those from column l on are read.
template <class Await>
__device__ void solve_tile(const Systems &s, const Strided<T> &L, const Strided<T> &X, int64_t j,
                           Await await)
{
    __shared__ Tile::Shared shared;
    __shared__ Divisor divisors[TILE_SIDE];
    const Strided<T> diagonal = L.tile(j, j);
    Tile tile, triangle;
    tile.load(X.tile(0, j));
    triangle.load(diagonal, true);
    if (threadIdx.x < TILE_SIDE)
        divisors[threadIdx.x].value = mb_zdivisor_exact(s.pivot(L, j + threadIdx.x));
    tile.each_element([&](T &x, int) { x = scaled(s.alpha, x); });
    tile.subtract(X.block(0, 0, X.m, j), L.block(j, 0, diagonal.m, j), s.conjugate, shared, await);
    tile.each_element([&](T &x, int) { x = conj_if(s.conjugate, x); });
    const Tile::Triangle factors = triangle.put_triangle(shared);
    if (s.unit) {
        tile.solve(factors, int(diagonal.n), [](T x, int) { return x; });
    } else {
        tile.solve(factors, int(diagonal.n),
                   [&](T x, int c) { return mb_zdivisor_estimate(x, divisors[c].value); });
        tile.each_element([&](T &x, int c) { x = mb_zdivisor_apply(x, divisors[c].value); });
    }
    tile.each_element([&](T &x, int) { x = conj_if(s.conjugate, x); });
    tile.store(X.tile(0, j));
    __syncthreads();
}

// A block takes 32 systems of a member, and finds their unknowns a tile at a time. With `counts` it
// takes only one of those tiles, and subtracts the earlier ones as other blocks finish them.
__global__ __launch_bounds__(TILE_THREADS, sizeof(T) == 16 ? 2
                                           : sizeof(T) == 8
                                               ? 4
                                               : 7) void ztrsm_tiles_kernel(const Systems s,
                                                                            int *counts)
{
    await_inputs();
    const Strided<T> L = s.triangle(blockIdx.y), all = s.unknowns(blockIdx.y);
    const auto parts = unsigned(mb_ceildiv(s.rows, TILE_SIDE));
    const unsigned order = counts ? starting_order(counts) : blockIdx.x;
    const int64_t part = order % parts, top = part * TILE_SIDE;
    const Strided<T> X = all.block(top, 0, mb_min(all.m - top, TILE_SIDE), all.n);
    int *const count = counts + (1 + part) * COUNT_SPACING;
    const int first = int(order / parts),
              end = counts ? first + 1 : int(mb_ceildiv(L.n, TILE_SIDE));
    int finished = counts ? 0 : end;
    for (int j = first; j < end; j++)
        solve_tile(s, L, X, int64_t(j) * TILE_SIDE, [&](int64_t l) {
            if (const int k = int(l / TILE_SIDE); k >= finished)
                finished = await_counts(count, count, k, j - k <= 2);
        });
    if (counts && threadIdx.x == 0)
        store_release(count, end);
}

// The tiles of one system's unknowns that a block finds faster alone than with cuBLAS's products.
constexpr int FEW_TILES = 4;

int64_t counts_for(int64_t parts)
{
    return (1 + parts) * COUNT_SPACING;
}

void run_tiles(mb_call *call, const Systems &s, bool *declined)
{
    MB_SCOPE(call);
    const int64_t parts = mb_ceildiv(s.rows, TILE_SIDE), tiles = mb_ceildiv(s.A.n, TILE_SIDE);
    const bool is_single = mb_is_single(s.B.stack),
               has_room = parts * tiles <= mb_tuned(MB_TRSM_TILES, mb_call_arch(call));
    const bool fills_card = parts * mb_max(s.B.stack.count, call->chunk_members) >=
                            mb_tuned(MB_TRSM_TILES, mb_call_arch(call)) / FEW_TILES;
    if (is_single && has_room && tiles > 2)
        launch(ztrsm_tiles_kernel, {unsigned(parts * tiles), TILE_THREADS}, call, s,
               static_cast<int *>(mb_scratch_zeroed(call, counts_for(parts), sizeof(int))));
    else if (tiles > FEW_TILES && (is_single || fills_card))
        *declined = true;
    else
        launch(ztrsm_tiles_kernel, {dim3(unsigned(parts), unsigned(s.B.stack.count)), TILE_THREADS},
               call, s, nullptr);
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

void mb_ztrsm_cuda(mb_call *call, const mb_ztrsm_args *args, bool *declined)
{
    const Systems s(args);
    const int64_t count = s.B.stack.count, room = threads_for_each(call, s.rows, count);
    if (takes_vectors(call, s.A.n, s.rows, count))
        return mb_ztrsm_vectors(call, args);
    if (s.A.n > 16 && s.rows > FEW_SYSTEMS)
        return run_tiles(call, s, declined);
    // A triangle that few systems share needs all its lanes, to be loaded in whole lines.
    int lanes = 2;
    while (lanes < mb_min(s.A.n, WARP) && (s.rows <= FEW_SYSTEMS || 2 * int64_t(lanes) <= room))
        lanes *= 2;
    launch(ztrsm_lanes_kernel, {unsigned(mb_ceildiv(count * s.rows * lanes, 128)), 128}, call, s,
           lanes);
}

void mb_ztrsm_reserve_cuda(mb_call *call, mb_zmatrix A)
{
    int64_t rows = 0;
    while (takes_vectors(call, A.n, rows + 1, A.stack.count))
        rows++;
    const int64_t counts = counts_for(mb_tuned(MB_TRSM_TILES, mb_call_arch(call)) / 3) *
                           int64_t(sizeof(int)),
                  cublas_pointers = 3 * mb_roundup(A.stack.count * int64_t(sizeof(void *)), 256);
    if (A.n > 2 * TILE_SIDE)
        mb_scratch_reserve(call,
                           mb_max(mb_ztrsm_vectors_bytes(A.n, rows * A.stack.count),
                                  mb_max(counts, cublas_pointers)),
                           1);
}
