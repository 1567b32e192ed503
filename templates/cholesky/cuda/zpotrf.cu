// @precisions normal z -> s d c
#include "cholesky/zcholesky.h"
#include "cuda/elimination.cuh"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;
using Tile = HeldTile<T>;

// Rows and columns count in tiles. The transpose of an upper triangle is a lower one, whose factor
// is U^T.
struct Panel {
    Strided<T> L;
    int first, count, end; // its columns, and the rows of L
    int *counts;           // how many tiles each row has finished
    magma_int_t *info;
    Strided<T> copy; // of its rows below the top square

    __device__ int *progress(int row) const
    {
        return counts + int64_t(row) * COUNT_SPACING;
    }
    __device__ Strided<T> tile(int i, int j) const
    {
        return L.tile(int64_t(i) * TILE_SIDE, int64_t(j) * TILE_SIDE);
    }
    // The panel's tiles in row i before column j.
    __device__ Strided<T> before(int i, int j) const
    {
        Strided<T> strip = tile(i, first);
        strip.n = int64_t(j - first) * TILE_SIDE;
        return strip;
    }
};

// Factors a tile on the diagonal, of order n, and returns its info. Each column goes to all threads
// through shared memory. The diagonal gets its exact roots at the end, where no step waits for
// them.
__device__ int factor(Tile &tile, int n, Tile::Buffer &columns)
{
    const int row = Tile::row();
    int info = 0;
    Real own_pivot = 0;
#pragma unroll
    for (int j = 0; j < TILE_SIDE; j++) {
        T &element = tile.a[j / Tile::LANES], *column = columns + j * Tile::LD;
        const bool has_column = Tile::column(j / Tile::LANES) == j;
        if (has_column)
            column[row] = element;
        __syncthreads();
        const Real pivot = real(column[j]), scale = rsqrt(pivot);
        const T x = column[row] * scale;
        tile.eliminate(j, x, [&](int c) { return conj(column[c]) * scale; });
        element = has_column ? x : element;
        own_pivot = row == j ? pivot : own_pivot;
        info = info || pivot > 0 ? info : j + 1;
    }
    const T root = MAGMA_Z_MAKE(sqrt(own_pivot), 0);
    tile.each_element([&](T &x, int j) { x = j == row ? root : x; });
    return info <= n ? info : 0;
}

// Solves with the factor of the tile on the diagonal above.
__device__ void solve(Tile &tile, const Strided<T> &diagonal, Tile::Buffer &L)
{
    __shared__ Real inverses[TILE_SIDE];
    const int row = Tile::row();
    const Real own = real(__ldcg(&diagonal(row, row)));
    Tile triangle;
    triangle.load(diagonal, true);
    triangle.put(L, true);
    if (Tile::column(0) == 0)
        inverses[row] = 1 / own;
    __syncthreads();
    tile.solve(L, TILE_SIDE, [&](T x, int j) { return x * inverses[j]; });
}

// A block finishes one tile: it subtracts the products of the tiles to the left as they become
// ready, and then factors or solves. So the next columns are updated beside the one being factored.
//
// Tiles are handed out as the blocks start, down the columns, and first in the panel's top square,
// for which all the rest waits. The members of a stack take turns. A CROWDED kernel has fewer
// registers, for one more block on each multiprocessor.
template <bool CROWDED>
__global__ __launch_bounds__(TILE_THREADS, (sizeof(T) == 16 ? 2 : 4) + CROWDED) void zpotrf_kernel(
    Panel panel, const mb_zmatrix A, int *started, unsigned started_before)
{
    __shared__ Tile::Shared shared;
    await_inputs();
    const unsigned taken = starting_order(started) - started_before;
    const int order = int(taken / unsigned(A.stack.count)),
              member = int(taken % unsigned(A.stack.count));
    panel.L.data = mb_zmatrix_member(A, member);
    panel.counts = panel.progress(member * panel.end);
    panel.info += member;
    const bool is_on_top = order < panel.count * panel.count;
    const int top = is_on_top ? panel.first : panel.first + panel.count,
              height = is_on_top ? panel.count : panel.end - top,
              place = is_on_top ? order : order - panel.count * panel.count;
    const int i = top + place % height, j = panel.first + place / height;
    if (i < j)
        return;

    Tile tile;
    tile.load(panel.tile(i, j), i == j);
    int finished = panel.first;
    tile.subtract<true>(panel.before(i, j), panel.before(j, j), true, shared, [&](int64_t l) {
        if (const int k = panel.first + int(l / TILE_SIDE); k >= finished)
            finished = await_counts(panel.progress(i), panel.progress(j), k, is_on_top);
    });
    if (i == j) {
        const int info = factor(tile, int(panel.tile(j, j).n), shared.q);
        if (info && threadIdx.x == 0 && !__ldcg(panel.info))
            *panel.info = magma_int_t(j) * TILE_SIDE + info;
    } else {
        await_counts(panel.progress(j), panel.progress(j), j, is_on_top);
        solve(tile, panel.tile(j, j), shared.q);
    }
    tile.store(panel.tile(i, j), i == j);
    __syncthreads();
    if (threadIdx.x == 0)
        store_release(panel.progress(i), j + 1);
    if (!is_on_top)
        tile.store(
            panel.copy.tile(int64_t(i - top) * TILE_SIDE, int64_t(j - panel.first) * TILE_SIDE));
}

} // namespace

void mb_zpotrf_plan_cuda(mb_call *call, mb_zmatrix A, mb_zpotrf_plan *plan)
{
    const int arch = mb_call_arch(call);
    plan->width = mb_roundup(mb_tuned(MB_CHOLESKY_PANEL, arch), TILE_SIDE);
    plan->wide_n =
        sizeof(magma_zreal_t) == sizeof(double) ? mb_tuned(MB_CHOLESKY_WIDE_N, arch) : INT64_MAX;
    // cuBLAS has no herk for stacks, so a member is one panel.
    plan->last = mb_is_single(A.stack) ? mb_tuned(MB_CHOLESKY_LAST, arch) : A.n;
    plan->sync.data = mb_scratch_zeroed(
        call, (1 + mb_ceildiv(A.n, TILE_SIDE) * A.stack.count) * COUNT_SPACING, sizeof(int));
    const int64_t widest = mb_zpotrf_width(plan, A.n);
    if (widest < A.n)
        plan->work = mb_scratch(call, mb_scratch_aligned(A.n) * widest, sizeof(T));
}

// cuBLAS's herk sums from the first column on, and subtracts in the end. The large columns of a
// matrix of low rank come first, and the small ones would be lost beside them. So the update gets a
// copy of the panel with its columns reversed.
void mb_zpotrf_panel_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, int64_t first,
                          int64_t count, magma_int_t *info, mb_zpotrf_plan *plan)
{
    const mb_zmatrix solved = mb_zmatrix_between(mb_zmatrix_from(A, first, first), uplo, count);
    plan->update = mb_zmatrix_of(static_cast<T *>(plan->work), solved.m, solved.n,
                                 mb_scratch_aligned(solved.m));
    Strided<T> copy = strided(plan->update, uplo == MagmaUpper);
    copy.data += copy.m > 0 ? (count - 1) * copy.across : 0;
    copy.across = -copy.across;
    int *const taken = static_cast<int *>(plan->sync.data);
    const Panel panel = {strided(A, uplo == MagmaUpper),
                         int(first / TILE_SIDE),
                         int(mb_ceildiv(count, TILE_SIDE)),
                         int(mb_ceildiv(A.n, TILE_SIDE)),
                         taken + COUNT_SPACING,
                         info,
                         copy};
    const auto blocks = unsigned(A.stack.count * panel.count * (panel.end - panel.first));
    // That pays for a stack that fills the card many times, except in c.
    constexpr bool MAY_CROWD = !MAGMA_Z_IS_COMPLEX || DBL_MANT_DIG > 32;
    const bool is_large = A.stack.count > 1 && blocks > 16U * device_of(call)->multiprocessors;
    launch(is_large ? zpotrf_kernel<MAY_CROWD> : zpotrf_kernel<false>, {blocks, TILE_THREADS}, call,
           panel, A, taken, plan->sync.rounds);
    plan->sync.rounds += blocks;
}
