// The columns are halved around a product, down to panels. A panel takes a launch for each column
// of tiles, so no block waits for another. The comments speak of a lower triangle.
// @precisions normal z -> s d c
#include "vbatched/cuda/zsubstitute_vbatched.cuh"

#include "cholesky/cuda/zpotrf_small.cuh"

namespace
{

constexpr int PANEL = 4 * TILE_SIDE, RESIDENT = sizeof(T) == 16 ? 2 : 4;

// A has the rows and columns from the panel's first on.
struct Step : mb_zpotrf_vbatched_args {
    int done; // of the panel's columns, those that have their tile on the diagonal

    __device__ Strided<T> triangle(int64_t k) const
    {
        return strided(mb_zvbatched_member(A, k), uplo == MagmaUpper);
    }
    __device__ int64_t tiles(int64_t k) const
    {
        return mb_ceildiv(mb_max(0, triangle(k).m - done), TILE_SIDE);
    }
    // From the info of that tile.
    __device__ void record(int64_t k, int bad) const
    {
        if (A.top + done == 0 || (bad && !info[k]))
            info[k] = magma_int_t(A.top + done + bad);
    }
};

// A warp factors the panel's first tile. In z a block does, since a row takes too many registers.
constexpr int FIRST_THREADS = sizeof(T) == 16 ? TILE_THREADS : WARP;

__global__ __launch_bounds__(TILE_THREADS, sizeof(T) == 16
                                               ? 8
                                               : RESIDENT) void zpotrf_vbatched_first_kernel(Step a)
{
    const int64_t k = Subwarp<FIRST_THREADS>::index();
    await_inputs();
    if (k >= a.count)
        return;
    const Strided<T> L = a.triangle(k).tile(0, 0);
    const int thread = Subwarp<FIRST_THREADS>::lane(), n = int(L.n);
    int bad = 0;
    if constexpr (FIRST_THREADS == WARP) {
        bad = cholesky_in_registers<WARP>(L, n, thread < n ? thread + 1 : 0);
    } else if (n > 0) {
        __shared__ Tile::Buffer columns;
        Tile tile;
        tile.load(L, true);
        bad = tile.cholesky<true>(n, columns);
        tile.store(L, true);
    }
    if (thread == 0)
        a.record(k, bad);
}

// A block finishes a tile below the last diagonal one. The first goes on to the next diagonal one.
__global__ __launch_bounds__(TILE_THREADS, RESIDENT) void zpotrf_vbatched_kernel(Step a,
                                                                                 TileList list)
{
    __shared__ Tile::Shared shared;
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t row) {
        const Strided<T> L = a.triangle(k);
        const int64_t i = a.done + row * TILE_SIDE, j = a.done - TILE_SIDE;
        const Strided<T> diagonal = L.tile(i, i), X = L.block(i, 0, diagonal.m, a.done);
        solve_tile(from_real<T>(1), X, L, j, true, false, shared);
        if (row > 0 || a.done == PANEL)
            return;
        Tile tile;
        tile.load(diagonal, true);
        tile.subtract<true>(X, X, true, shared, [](int64_t) {});
        const int bad = tile.cholesky(int(diagonal.n), shared.q);
        tile.store(diagonal, true);
        if (threadIdx.x == 0)
            a.record(k, bad);
    });
}

void factor_panel(mb_call *call, const mb_zpotrf_vbatched_args &a, int64_t first)
{
    const int64_t rows = a.max_n - first;
    Step step = {a, 0};
    step.A = mb_zvbatched_block(a.A, first, first, INT64_MAX, INT64_MAX);
    launch(zpotrf_vbatched_first_kernel, Subwarp<FIRST_THREADS>::grid(a.count, TILE_THREADS), call,
           step);
    for (step.done = TILE_SIDE; step.done <= PANEL && step.done < rows; step.done += TILE_SIDE)
        launch_on_tiles(zpotrf_vbatched_kernel, {TILE_THREADS, RESIDENT}, call, step,
                        tiles_in(rows - step.done, TILE_SIDE));
}

// The columns from `middle` up to `end` lose their products with those from `first` up to `middle`.
void update(mb_call *call, const mb_zpotrf_vbatched_args &a, int64_t first, int64_t middle,
            int64_t end)
{
    const bool lower = a.uplo == MagmaLower;
    const auto block = [&](int64_t j, int64_t m, int64_t n) {
        return lower ? mb_zvbatched_block(a.A, middle, j, m, n)
                     : mb_zvbatched_block(a.A, j, middle, n, m);
    };
    const mb_zvbatched all = block(first, INT64_MAX, middle - first),
                       top = block(first, end - middle, middle - first);
    const mb_zgemm_vbatched_args product = {.count = a.count,
                                            .max_m = (lower ? a.max_n : end) - middle,
                                            .max_n = (lower ? end : a.max_n) - middle,
                                            .uplo = a.uplo,
                                            .transa = lower ? MagmaNoTrans : MagmaConjTrans,
                                            .transb = lower ? MagmaConjTrans : MagmaNoTrans,
                                            .is_rank_2k = false,
                                            .hermitian = true,
                                            .alpha = MAGMA_Z_NEG_ONE,
                                            .beta = MAGMA_Z_ONE,
                                            .A = lower ? all : top,
                                            .B = lower ? top : all,
                                            .C = block(middle, INT64_MAX, end - middle)};
    mb_zgemm_vbatched_cuda(call, &product);
}

void factor_columns(mb_call *call, const mb_zpotrf_vbatched_args &a, int64_t first, int64_t end)
{
    if (end - first <= PANEL)
        return factor_panel(call, a, first);
    const int64_t middle = first + mb_first_part(end - first, PANEL);
    factor_columns(call, a, first, middle);
    update(call, a, first, middle, end);
    factor_columns(call, a, middle, end);
}

} // namespace

void mb_zpotrf_vbatched_cuda(mb_call *call, const mb_zpotrf_vbatched_args *a)
{
    factor_columns(call, *a, 0, a->max_n);
}
