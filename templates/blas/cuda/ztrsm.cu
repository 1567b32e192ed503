// Triangular solves for stacks, by substitution. cuBLAS has no strided form of them.
// @precisions normal z -> s d c
#include "blas/zblas3.h"
#include "common/zdivisor.h"
#include "cuda/elimination.cuh"
#include "stack.h"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;
using Tile = HeldTile<T>;

// Every variant is X L^T = alpha B for a lower triangle L, once the matrices are transposed and
// their columns are taken backward as needed. Each row of X is then a system of its own.
struct Systems {
    mb_zmatrix A, B;
    T alpha;
    bool transposes_a, transposes_b, backward, conjugate, unit;

    __device__ Strided<T> triangle(int64_t k) const
    {
        const Strided<T> L = strided(mb_zmatrix_alone(A, k), transposes_a);
        return backward ? Strided<T>{&L(L.m - 1, L.n - 1), L.m, L.n, -L.down, -L.across} : L;
    }
    __device__ Strided<T> unknowns(int64_t k) const
    {
        const Strided<T> X = strided(mb_zmatrix_alone(B, k), transposes_b);
        return backward ? Strided<T>{&X(0, X.n - 1), X.m, X.n, X.down, -X.across} : X;
    }
    __device__ mb_zdivisor divisor(const Strided<T> &L, int64_t j) const
    {
        return mb_zdivisor_exact(unit || j >= L.n ? MAGMA_Z_ONE : conj_if(conjugate, L(j, j)));
    }
};

// Neighbouring lanes from `first` on find `count` unknowns, and pass them on by shuffles. factor(j)
// is the element in this lane's row and column j of the triangle on the diagonal.
template <class Factor>
__device__ T substitute(T x, bool unit, mb_zdivisor divisor, int first, int count, Factor factor)
{
    const int lane = int(threadIdx.x) % WARP - first;
#pragma unroll 4
    for (int j = 0; j < count; j++) {
        const T element = lane > j ? factor(j) : T{};
        x = lane == j && !unit ? mb_zdivisor_apply(x, divisor) : x;
        const T found = shuffle(x, first + j);
        x = lane > j ? multiply_add(-found, element, x) : x;
    }
    return x;
}

// For small triangles, or few systems in each of many members. A system takes `lanes` neighbouring
// lanes, which find as many unknowns at a time.
__global__ void ztrsm_lanes_kernel(const Systems s, int64_t rows, int lanes)
{
    await_inputs();
    const int lane = int(threadIdx.x) % lanes, first = int(threadIdx.x) % WARP - lane;
    const int64_t system = grid_thread() / lanes, k = mb_min(system / rows, s.B.stack.count - 1);
    const Strided<T> L = s.triangle(k), X = s.unknowns(k);
    const int64_t row = system % rows;
    for (int64_t top = 0; top < L.n; top += lanes) {
        const int64_t i = top + lane;
        const bool exists = i < L.n && system < rows * s.B.stack.count;
        const mb_zdivisor divisor = s.divisor(L, i);
        T x = exists ? scaled(s.alpha, X(row, i)) : T{};
#pragma unroll 8
        for (int64_t j = 0; j < (exists ? top : 0); j++)
            x = multiply_add(-X(row, j), conj_if(s.conjugate, L(i, j)), x);
        x = substitute(x, s.unit, divisor, first, int(mb_min(lanes, L.n - top)),
                       [&](int j) { return exists ? conj_if(s.conjugate, L(i, top + j)) : T{}; });
        if (exists)
            X(row, i) = x;
        __syncwarp();
    }
}

constexpr int WARPS = 8, THREADS = WARPS * WARP;

// For few systems in all. A block takes one, and its warps share the loads for each 32 unknowns.
__global__ __launch_bounds__(THREADS) void ztrsm_warps_kernel(const Systems s)
{
    __shared__ T diagonal[WARP][WARP], sums[WARPS][WARP];
    await_inputs();
    const int lane = int(threadIdx.x) % WARP, warp = int(threadIdx.x) / WARP;
    const Strided<T> L = s.triangle(blockIdx.y), X = s.unknowns(blockIdx.y);
    const int64_t row = blockIdx.x;
    for (int64_t top = 0; top < L.n; top += WARP) {
        const int64_t i = top + lane;
        const bool exists = i < L.n;
        const mb_zdivisor divisor = s.divisor(L, i);
        T x = exists && warp == 0 ? scaled(s.alpha, X(row, i)) : T{};
#pragma unroll
        for (int step = 0; step < WARP / WARPS; step++) {
            const int j = step * WARPS + warp;
            diagonal[j][lane] = exists && lane > j ? conj_if(s.conjugate, L(i, top + j)) : T{};
        }
#pragma unroll 2
        for (int64_t left = 0; left < (exists ? top : 0); left += WARP) {
            T known[WARP / WARPS], factors[WARP / WARPS];
#pragma unroll
            for (int step = 0; step < WARP / WARPS; step++) {
                const int64_t j = left + warp * (WARP / WARPS) + step;
                known[step] = X(row, j);
                factors[step] = L(i, j);
            }
#pragma unroll
            for (int step = 0; step < WARP / WARPS; step++)
                x = multiply_add(-known[step], conj_if(s.conjugate, factors[step]), x);
        }
        sums[warp][lane] = x;
        __syncthreads();
        if (warp == 0) {
            for (int other = 1; other < WARPS; other++)
                x = x + sums[other][lane];
            x = substitute(x, s.unit, divisor, 0, int(mb_min(WARP, L.n - top)),
                           [&](int j) { return diagonal[j][lane]; });
            if (exists)
                X(row, i) = x;
        }
        __syncthreads();
    }
}

// A block takes 32 systems of a member, and finds their unknowns a tile at a time.
__global__ __launch_bounds__(TILE_THREADS) void ztrsm_tiles_kernel(const Systems s)
{
    __shared__ Tile::Shared shared;
    await_inputs();
    // The divisors take the buffer that the solve leaves free.
    auto *divisors = reinterpret_cast<mb_zdivisor *>(shared.p);
    const Strided<T> L = s.triangle(blockIdx.y), all = s.unknowns(blockIdx.y);
    const int64_t top = int64_t(blockIdx.x) * TILE_SIDE;
    const Strided<T> X = all.block(top, 0, mb_min(all.m - top, TILE_SIDE), all.n);
    for (int64_t j = 0; j < L.n; j += TILE_SIDE) {
        const Strided<T> diagonal = L.tile(j, j);
        Tile tile, triangle;
        tile.load(X.tile(0, j));
        tile.each_element([&](T &x, int) { x = scaled(s.alpha, x); });
        tile.subtract(X.block(0, 0, X.m, j), L.block(j, 0, diagonal.m, j), s.conjugate, shared,
                      [](int64_t) {});
        triangle.load(diagonal, true);
        __syncthreads();
        triangle.put(shared.q, s.conjugate);
        if (threadIdx.x < TILE_SIDE)
            divisors[threadIdx.x] = s.divisor(L, j + threadIdx.x);
        __syncthreads();
        tile.solve(shared.q, int(diagonal.n),
                   [&](T x, int c) { return s.unit ? x : mb_zdivisor_apply(x, divisors[c]); });
        tile.store(X.tile(0, j));
        __syncthreads();
    }
}

} // namespace

void mb_ztrsm_stack_cuda(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                         magma_diag_t diag, T alpha, mb_zmatrix A, mb_zmatrix B)
{
    const bool left = side == MagmaLeft, transposes_a = mb_transposes(trans) == left;
    const Systems s = {.A = A,
                       .B = B,
                       .alpha = alpha,
                       .transposes_a = transposes_a,
                       .transposes_b = left,
                       .backward = (uplo == MagmaLower) == transposes_a,
                       .conjugate = mb_conjugates(trans),
                       .unit = diag == MagmaUnit};
    const int64_t rows = left ? B.n : B.m, count = B.stack.count;
    if (A.n > 16 && rows > 4) {
        const dim3 blocks(unsigned(mb_ceildiv(rows, TILE_SIDE)), unsigned(count));
        launch(ztrsm_tiles_kernel, {blocks, TILE_THREADS}, call, s);
        return;
    }
    // A system's threads are often idle, so many of them only pay while the card has room. But a
    // triangle that few systems share needs all its lanes, to be loaded in whole lines.
    const int64_t room = 1024 * int64_t(mb_tuned(MB_TRSM_THREADS_K, mb_call_arch(call))) /
                         (rows * mb_max(count, call->chunk_members));
    if (A.n > 2 * WARP && room >= THREADS) {
        launch(ztrsm_warps_kernel, {dim3(unsigned(rows), unsigned(count)), THREADS}, call, s);
        return;
    }
    int lanes = 2;
    while (lanes < mb_min(A.n, WARP) && (rows <= 4 || 2 * int64_t(lanes) <= room))
        lanes *= 2;
    launch(ztrsm_lanes_kernel, {unsigned(mb_ceildiv(count * rows * lanes, 128)), 128}, call, s,
           rows, lanes);
}
