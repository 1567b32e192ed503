// A QR panel without a sum over all rows for each column. R is the Cholesky factor of A^H A, up to
// the signs of its rows. The reflectors V then follow from an LU factorization without pivots,
// A - [R; 0] = V U, in which each sign is chosen as larfg would (Ballard et al., 2014).
//
// Q loses the square of A's condition number in orthogonality, so all is done in double. A panel
// for which that is too much takes a second pass, with A R^-1 in place of A. If that is not enough,
// or its sizes are extreme or negligible, it is left unchanged for zgeqr2.cu.
// @precisions normal z -> s d c
#include "qr/zgeqr2.h"

#include "cuda/elimination.cuh"
#include "cuda/wide.cuh"

namespace
{

using T = magmaDoubleComplex;
using Wide = Widened<T>;
using Tile = HeldTile<Wide>;

constexpr int GROUPS = 4, ELEMENTS = TILE_SIDE * TILE_SIDE, LD = Tile::LD;
// What the eigenvalues of the Gram matrix must exceed, once its diagonal is scaled to ones.
constexpr double LEAST_EIGENVALUE = sizeof(T) == sizeof(Wide) ? 0.25 : 0x1p-26;

struct Square {
    Wide x[ELEMENTS];

    __device__ Strided<Wide> as(bool transposed)
    {
        return {x, TILE_SIDE, TILE_SIDE, transposed ? TILE_SIDE : 1, transposed ? 1 : TILE_SIDE};
    }
};

struct Work {
    int passes; // that give the factors, or 0 if the panel is left
    unsigned finished_blocks;
    Square first_l;  // the first pass's R^H, if there are two
    Square R, VU;    // of the last pass
    Square parts[1]; // of the Gram matrix, from each block
};

struct Shared {
    Tile::Buffer tiles[GROUPS], triangle;
};

__device__ Tile widened(const HeldTile<T> &tile)
{
    Tile wide;
#pragma unroll
    for (int s = 0; s < Tile::SLOTS; s++)
        wide.a[s] = ::widened(tile.a[s]);
    return wide;
}

__device__ void store_narrowed(const Tile &wide, const Strided<T> &to)
{
    HeldTile<T> tile;
#pragma unroll
    for (int s = 0; s < Tile::SLOTS; s++)
        tile.a[s] = converted<T>(wide.a[s]);
    tile.store(to);
}

// For divide(), which then needs a barrier. The diagonal gives way to its reciprocals.
__device__ void put_divisor(const Strided<Wide> &L, bool conjugate, Tile::Buffer &buffer)
{
    Tile tile;
    tile.load(L, true);
    tile.each_element([&](Wide &x, int j) {
        if (j == Tile::row())
            x = quick_reciprocal(x);
    });
    tile.put(buffer, conjugate);
}

// Replaces the tile X by X L^-T.
__device__ void divide(Tile &tile, const Tile::Buffer &L)
{
    tile.solve(L, TILE_SIDE, [&](Wide x, int j) { return x * L[j + j * LD]; });
}

// Calls visit(i, j) for the thread's share of the lower triangle.
template <class Visit>
__device__ void each_in_triangle(Visit visit)
{
#pragma unroll
    for (int first = 0; first < ELEMENTS; first += GROUPS * TILE_THREADS) {
        const int e = first + int(threadIdx.y * TILE_THREADS + threadIdx.x);
        if (e % TILE_SIDE >= e / TILE_SIDE)
            visit(e % TILE_SIDE, e / TILE_SIDE);
    }
}

// Each of the block's groups takes a tile of rows at a time, and each of its warps eight columns of
// the result.
__device__ void sum_own_rows(const Strided<T> &A, bool divides, Shared &shared, Square &part)
{
    using Product = Tile::Product;
    Tile::Buffer &own = shared.tiles[threadIdx.y];
    const int left = int(threadIdx.x) / WARP * 8;
    const int64_t first = int64_t(blockIdx.x) * GROUPS * TILE_SIDE,
                  step = int64_t(gridDim.x) * GROUPS * TILE_SIDE;
    Product product = {};
    HeldTile<T> next;
    next.load(A.tile(first + threadIdx.y * TILE_SIDE, 0));
#pragma unroll 1
    for (int64_t top = first; top < A.m; top += step) {
        Tile tile = widened(next);
        next.load(A.tile(mb_min(top + step + threadIdx.y * TILE_SIDE, A.m), 0));
        __syncthreads();
        if (divides)
            divide(tile, shared.triangle);
        tile.put(own);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE_SIDE; k += 4)
            product.add_four([&](int i, int l) { return conj(own[k + l + i * LD]); },
                             [&](int j, int l) { return own[k + l + (left + j) * LD]; });
    }
    __syncthreads();
#pragma unroll
    for (int c = 0; c < Product::LANE_COLS; c++)
#pragma unroll
        for (int r = 0; r < Product::LANE_ROWS; r++)
            own[Product::row(r) + (left + Product::col(c)) * LD] = product.sums[c][r];
    __syncthreads();
    each_in_triangle([&](int i, int j) {
        const auto of = [&](int group) { return shared.tiles[group][i + j * LD]; };
        part.x[i + j * TILE_SIDE] = (of(0) + of(1)) + (of(2) + of(3));
    });
}

// Whether all other blocks have stored their parts.
__device__ bool is_last_block(Work &work)
{
    __syncthreads();
    bool is_last = false;
    if (threadIdx.x + threadIdx.y == 0) {
        __threadfence();
        is_last = atomicInc(&work.finished_blocks, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    return __syncthreads_or(is_last);
}

// Columns past the n-th are those of the identity.
__device__ void sum_parts(const Square *parts, int n, Tile::Buffer &G)
{
    constexpr int BATCH = 256 / sizeof(Wide);
    each_in_triangle([&](int i, int j) {
        Wide sums[4] = {from_real<Wide>(double(i == j && j >= n))};
#pragma unroll 1
        for (unsigned first = 0; first < gridDim.x; first += BATCH) {
            Wide batch[BATCH];
#pragma unroll
            for (unsigned b = 0; b < BATCH; b++)
                batch[b] =
                    first + b < gridDim.x ? __ldcg(parts[first + b].x + i + j * TILE_SIDE) : Wide{};
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                sums[b % 4] = sums[b % 4] + batch[b];
        }
        G[i + j * LD] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    });
}

// One group factors the top of A - [R; 0], given L = R^H. Each row and column goes to all threads
// through `done`. Returns false if a column has next to nothing below its diagonal: it may be one
// that larfg leaves alone.
__device__ bool find_reflectors(Tile &tile, const Tile::Buffer &L, Tile::Buffer &done,
                                mb_zvector tau, Work &work)
{
    const int row = Tile::row();
    const auto sign = [&](int j) { return copysign(1.0, real(done[j + j * LD])); };
    const auto of_u = [&](int j, int c) {
        return multiply_add(sign(j), conj(L[c + j * LD]), done[j + c * LD]);
    };
#pragma unroll
    for (int j = 0; j < TILE_SIDE; j++) {
#pragma unroll
        for (int s = j / Tile::LANES; s < Tile::SLOTS; s++)
            if (min(row, Tile::column(s)) == j)
                done[row + Tile::column(s) * LD] = tile.a[s];
        __syncthreads();
        tile.eliminate(j, done[max(row, j) + j * LD] * quick_reciprocal(of_u(j, j)),
                       [&](int c) { return of_u(j, c); });
    }
    Tile R;
    R.each_element(
        [&](Wide &x, int c) { x = c >= row ? conj(L[c + row * LD]) * -sign(row) : Wide{}; });
    tile.each_element(
        [&](Wide &x, int c) { x = c >= row ? of_u(row, c) : x * quick_reciprocal(of_u(c, c)); });
    R.store(work.R.as(false));
    tile.store(work.VU.as(false));
    const double norm = real(L[row + row * LD]);
    if (row < tau.n && Tile::column(0) == 0)
        tau.data[row] = converted<T>(of_u(row, row) * (sign(row) / norm));
    const Wide alpha = done[row + row * LD];
    return __syncthreads_and(real(conj(alpha) * alpha) < (1 - 0x1p-20) * norm * norm);
}

// The first group factors G. The second does so with a smaller diagonal, which fails if an
// eigenvalue is too small. Returns the new number of passes, to the first group.
__device__ int factor_gram(const mb_zgeqr2_args &p, int pass, Shared &shared, Work &work)
{
    const Tile::Buffer &G = shared.tiles[2];
    const int row = Tile::row();
    const double squares = real(G[row + row * LD]), most = pass == 1 ? 0x1p700 : 4;
    HeldTile<T> top;
    top.load(strided(p.A, false).tile(0, 0));
    Tile L;
    L.each_element([&](Wide &x, int j) { x = j <= row ? G[row + j * LD] : Wide{}; });
    L.each_element(
        [&](Wide &x, int j) { x = j == row && threadIdx.y ? x * (1 - LEAST_EIGENVALUE) : x; });
    const bool is_noise = pass == 1 && p.negligible && row < p.A.n && squares <= *p.negligible,
               fails = L.cholesky(TILE_SIDE, shared.tiles[threadIdx.y]) || is_noise ||
                       !(squares < most && squares * most > 1);
    const bool is_conditioned = !__syncthreads_or(fails);
    if (threadIdx.y)
        return 0;
    if (!is_conditioned) {
        L.store(work.first_l.as(false));
        return __syncthreads_or(fails) || pass == 2 ? 0 : 2;
    }
    Tile tile = widened(top);
    if (pass == 2)
        divide(tile, shared.triangle);
    L.put(shared.tiles[0]);
    return find_reflectors(tile, shared.tiles[0], shared.tiles[1], p.tau, work) ? pass : 0;
}

// The block that finishes its rows last goes on alone.
__global__ __launch_bounds__(GROUPS *TILE_THREADS) void zgeqr2_gram_kernel(const mb_zgeqr2_args p,
                                                                           int pass, Work *work)
{
    Shared &shared = *dynamic_shared<Shared>();
    await_inputs_for_both();
    if (pass == 2 && work->passes != 2)
        return;
    if (pass == 2 && threadIdx.y == 0)
        put_divisor(work->first_l.as(false), true, shared.triangle);
    Square *const parts = work->parts;
    sum_own_rows(strided(p.A, false), pass == 2, shared, parts[blockIdx.x]);
    if (!is_last_block(*work))
        return;
    sum_parts(parts, int(p.A.n), shared.tiles[2]);
    __syncthreads();
    if (threadIdx.y >= 2)
        return;
    const int passes = factor_gram(p, pass, shared, *work);
    if (threadIdx.x + threadIdx.y == 0)
        work->passes = passes;
}

// R, the top of V, and the zeros above that.
__device__ void store_top(const mb_zgeqr2_args &p, Work &work, Tile::Shared &shared)
{
    const int row = Tile::row(), above = int(p.V.m - p.A.m);
    Tile R, V;
    R.load(work.R.as(false));
    V.load(work.VU.as(false));
    if (work.passes == 2) {
        Tile first, product = {};
        first.load(work.first_l.as(false), true);
        first.each_element([](Wide &x, int) { x = -conj(x); });
        product.subtract(R, first, shared);
        R = product;
    }
#pragma unroll
    for (int s = 0; s < Tile::SLOTS; s++) {
        const int j = Tile::column(s);
        R.a[s] = j < row ? V.a[s] : real_if(j == row, R.a[s]);
        V.a[s] = j < row ? V.a[s] : from_real<Wide>(double(j == row));
    }
    store_narrowed(R, strided(p.A, false).tile(0, 0));
    if (!p.V.data)
        return;
    const Strided<T> all = strided(p.V, false);
    store_narrowed(V, all.tile(above, 0));
    for (int top = 0; top < above; top += TILE_SIDE)
        HeldTile<T>{}.store(all.block(top, 0, min(above - top, TILE_SIDE), all.n));
}

// With V1 the top of V, the triangle T of the block of reflectors has the inverse -V1^H R U^-1,
// which above its diagonal is V^H V. This returns the factor before U^-1.
__device__ Tile start_gram_of_v(Work &work, Tile::Shared &shared)
{
    Tile VH, RT, product = {};
    VH.load(work.VU.as(true));
    RT.load(work.R.as(true));
    VH.each_element([](Wide &x, int j) {
        x = j > Tile::row() ? conj(x) : from_real<Wide>(double(j == Tile::row()));
    });
    product.subtract(VH, RT, shared);
    return product;
}

// Block 0 takes the top, block 1 the Gram matrix of V, and the others a tile of V's rows at a time.
__global__ __launch_bounds__(TILE_THREADS) void zgeqr2_reflectors_kernel(const mb_zgeqr2_args p,
                                                                         Work *work)
{
    __shared__ Tile::Shared shared;
    await_inputs_for_both();
    const Strided<T> A = strided(p.A, false);
    const int64_t first = (int64_t(blockIdx.x) - 1) * TILE_SIDE,
                  step = int64_t(gridDim.x - 2) * TILE_SIDE;
    const int passes = work->passes;
    HeldTile<T> next;
    next.load(A.tile(blockIdx.x > 1 ? first : A.m, 0));
    if (blockIdx.x > 1)
        put_divisor(work->VU.as(true), false, shared.p);
    if (passes == 0 || (blockIdx.x == 1 && !p.V.data))
        return;
    if (blockIdx.x == 0)
        return store_top(p, *work, shared);
    if (blockIdx.x == 1) {
        Tile tile = start_gram_of_v(*work, shared);
        put_divisor(work->VU.as(true), false, shared.q);
        __syncthreads();
        divide(tile, shared.q);
        tile.each_element([&](const Wide &x, int j) {
            if (j > Tile::row() && j < A.n)
                p.G.data[j + Tile::row() * p.G.ld] = converted<T>(conj(x));
        });
        return;
    }
    if (passes == 2)
        put_divisor(work->first_l.as(false), true, shared.q);
    __syncthreads();
#pragma unroll 1
    for (int64_t top = first; top < A.m; top += step) {
        Tile tile = widened(next);
        next.load(A.tile(mb_min(top + step, A.m), 0));
#pragma unroll 1
        for (int pass = passes; pass > 0; pass--)
            divide(tile, pass == 2 ? shared.q : shared.p);
        store_narrowed(tile, A.tile(top, 0));
        if (p.V.data)
            store_narrowed(tile, strided(p.V, false).tile(p.V.m - A.m + top, 0));
    }
}

// More blocks have more parts for the last one to add.
int64_t gram_blocks(const mb_call *call, int64_t m)
{
    const int64_t rounds = mb_ceildiv(m, int64_t(GROUPS) * TILE_SIDE);
    return mb_min(mb_min(rounds, mb_max(32, rounds / 4)), device_of(call)->multiprocessors);
}

} // namespace

void *mb_zgeqr2_gram_work(mb_call *call, int64_t m)
{
    Work *const work = static_cast<Work *>(
        mb_scratch(call, 1, sizeof(Work) + gram_blocks(call, m) * sizeof(Square)));
    mb_clear(call, work, offsetof(Work, first_l));
    return work;
}

void mb_zgeqr2_gram_pass(mb_call *call, const mb_zgeqr2_args *args, int pass, void *work)
{
    launch(zgeqr2_gram_kernel,
           {.blocks = unsigned(gram_blocks(call, args->A.m)),
            .threads = dim3(TILE_THREADS, GROUPS),
            .shared_bytes = sizeof(Shared)},
           call, *args, pass, static_cast<Work *>(work));
}

void mb_zgeqr2_gram_finish(mb_call *call, const mb_zgeqr2_args *args, void *work)
{
    const int64_t blocks = mb_min(mb_ceildiv(args->A.m, TILE_SIDE) - 1,
                                  12 * int64_t(device_of(call)->multiprocessors));
    launch(zgeqr2_reflectors_kernel, {unsigned(2 + blocks), TILE_THREADS}, call, *args,
           static_cast<Work *>(work));
}
