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
    // Whether the tile next to the row's diagonal has had its updates.
    __device__ int *is_updated(int row) const
    {
        return progress(row) + 1;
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
// Only the tile next to the diagonal is solved by the diagonal's block, which needs it at once.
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

    const bool takes_two = i == j && j > panel.first;
    const int solved = j - takes_two; // the column of the tile that is solved here, if any
    const auto publish = [](int *count, int value) {
        __syncthreads();
        if (threadIdx.x == 0)
            store_release(count, value);
    };
    Tile tile;
    tile.load(panel.tile(i, j), i == j);
    int finished = panel.first;
    tile.subtract<true>(
        panel.before(i, solved), panel.before(j, solved), true, shared, [&](int64_t l) {
            if (const int k = panel.first + int(l / TILE_SIDE); k >= finished)
                finished = await_counts(panel.progress(i), panel.progress(j), k, is_on_top);
        });
    if (is_on_top && i == j + 1) {
        if (j > panel.first)
            tile.store(panel.tile(i, j));
        return publish(panel.is_updated(i), 1);
    }
    if (i > solved) {
        Tile X = tile;
        if (takes_two) {
            await_counts(panel.is_updated(i), panel.is_updated(i), 0, true);
            X.load(panel.tile(i, solved));
            __syncthreads();
        }
        await_counts(panel.progress(solved), panel.progress(solved), solved, is_on_top);
        solve(X, panel.tile(solved, solved), shared.q);
        X.store(panel.tile(i, solved));
        if (takes_two)
            tile.subtract(X, X, shared, true);
        publish(panel.progress(i), solved + 1);
        if (!is_on_top)
            X.store(panel.copy.tile(int64_t(i - top) * TILE_SIDE,
                                    int64_t(j - panel.first) * TILE_SIDE));
    }
    if (i == j) {
        const int info = tile.cholesky(int(panel.tile(j, j).n), shared.q);
        if (threadIdx.x == 0 && (j == 0 || (info && !__ldcg(panel.info))))
            *panel.info = magma_int_t(j) * TILE_SIDE + info;
        tile.store(panel.tile(j, j), true);
        publish(panel.progress(j), j + 1);
    }
}

} // namespace

void mb_zpotrf_plan_cuda(mb_call *call, mb_zmatrix A, mb_zpotrf_plan *plan)
{
    const int arch = mb_call_arch(call);
    plan->width = mb_roundup(mb_tuned(MB_CHOLESKY_PANEL, arch), TILE_SIDE);
    plan->wide_n = mb_tuned(MB_CHOLESKY_WIDE_N, arch);
    plan->tall = int64_t(mb_tuned(MB_CHOLESKY_TALL_K, arch)) * 1024;
    // cuBLAS has no herk for stacks, so a member is one panel.
    plan->last =
        mb_is_single(A.stack) ? mb_tuned(MB_CHOLESKY_LAST, arch) * (1 + is_complex<T>) : A.n;
    plan->sync.data = mb_scratch_zeroed(
        call, (1 + mb_ceildiv(A.n, TILE_SIDE) * A.stack.count) * COUNT_SPACING, sizeof(int));
    plan->reverses = true;
}

void mb_zpotrf_panel_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, int64_t first,
                          int64_t count, mb_zmatrix reversed, magma_int_t *info,
                          mb_zpotrf_plan *plan)
{
    Strided<T> copy = strided(reversed, uplo == MagmaUpper);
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
