// Products of packed factors on the FP64 tensor cores.
//
// A complex product (a + ib)(c + id) takes three real ones. With p = (a + b) c, it is
// p - b (c + d) + i (p + a (d - c)). Each part then has an error relative to the whole, but real
// factors still give a real result. B is halved, so that no sum overflows before the result.
// @precisions normal z -> d
#include "blas/cuda/zpacked_ring.cuh"

#include "cuda/ptx_warpgroup.cuh"

namespace
{

constexpr int PRODUCTS = 2 * PARTS - 1, WARPS = 4, BLOCKS = 2; // on a multiprocessor

// For each eight terms, what the lanes of a warp give to mma_twice(), in the order of its
// registers: two terms of a column of B, or one term of two rows of A.
template <int LINES>
struct Step {
    double2 x[TERMS / 8][LINES / 8][WARP];
};
using StepOfA = Step<TILE_ROWS>;
using StepOfB = Step<TILE_COLUMNS>;
using Steps = Ring<StepOfA, StepOfB, PARTS == 1 ? 4 : 3, 128>;

struct Product : Tiling {
    // For each member and each row or column of tiles, the steps of each real product in turn.
    StepOfA *a;
    StepOfB *b;

    __device__ int64_t first_step(bool of_b, int member, int tile) const
    {
        return (int64_t(member) * (of_b ? across : down) + tile) * PRODUCTS * steps;
    }
};

// An element's factor in one of the real products.
__device__ double factor_of(T x, bool of_b, int product)
{
    const double re = real(x) * (of_b && PARTS == 2 ? 0.5 : 1), im = imag(x) * (of_b ? 0.5 : 1);
    if (PARTS == 1)
        return re;
    if (product == 0)
        return of_b ? im - re : re;
    return product == 1 ? (of_b ? re : re + im) : (of_b ? -(re + im) : im);
}

using Terms = T[TERMS][TILE_ROWS + 4 / PARTS];

template <int LINES>
__device__ void pack(const Product &p, bool of_b, int tile, Terms &terms, Step<LINES> *all)
{
    const Lines lines(p, of_b, int(blockIdx.z), tile);
    lines.fetch<LINES>(terms, int(blockIdx.y) * TERMS);
    commit_copies();
    await_copies<0>();
    __syncthreads();
    Step<LINES> *const first = all + p.first_step(of_b, int(blockIdx.z), tile) + blockIdx.y;
    for (int e = int(threadIdx.x); e < TERMS / 2 * LINES; e += THREADS) {
        const int lane = e % WARP, load = e / WARP % (LINES / 8), eighth = e / 4 / LINES;
        const int term = 8 * eighth + lane % 4 + (of_b ? 0 : load % 2 * 4),
                  line = (of_b ? load : load & ~1) * 8 + lane / 4;
        const T x = conj_if(lines.conjugate, terms[term][line]),
                y = conj_if(lines.conjugate, of_b ? terms[term + 4][line] : terms[term][line + 8]);
#pragma unroll
        for (int product = 0; product < PRODUCTS; product++)
            first[int64_t(product) * p.steps].x[eighth][load][lane] = {factor_of(x, of_b, product),
                                                                       factor_of(y, of_b, product)};
    }
}

// A block takes one step of a tile's lines.
__global__ __launch_bounds__(THREADS) void zpacked_factors_kernel(const Product p)
{
    __shared__ Terms terms;
    await_inputs();
    if (p.does_nothing())
        return;
    if (threadIdx.x + blockIdx.x + blockIdx.y + blockIdx.z == 0)
        *p.counts = 0;
    if (int(blockIdx.x) < p.down)
        pack(p, false, int(blockIdx.x), terms, p.a);
    else
        pack(p, true, int(blockIdx.x) - p.down, terms, p.b);
}

#ifdef MB_HAS_WARPGROUPS
// A warp has a quarter of the tile. A lane has every eighth of its rows, and two of each eight
// columns.
constexpr int ROWS = TILE_ROWS / 2 / 8, PAIRS = TILE_COLUMNS / 2 / 8;
using Sums = double[ROWS][PAIRS][2];

__device__ void add_steps(Steps &ring, int steps, int top, int left, Sums &sums)
{
    const int lane = int(threadIdx.x) % WARP;
#pragma unroll 1
    for (int step = 0; step < steps; step++) {
        ring.receive();
#pragma unroll
        for (int eighth = 0; eighth < TERMS / 8; eighth++) {
            const double2 *const a = ring.a().x[eighth][top / 8] + lane,
                                 *const b = ring.b().x[eighth][left / 8] + lane;
#pragma unroll
            for (int r = 0; r < ROWS; r += 2)
#pragma unroll
                for (int c = 0; c < PAIRS; c++) {
                    const double2 first = a[r * WARP], second = a[(r + 1) * WARP];
                    mma_twice(sums[r][c], sums[r + 1][c], {first.x, second.x}, {first.y, second.y},
                              b[c * WARP]);
                }
        }
        ring.release();
    }
}

__device__ void fetch_tile(const Product &p, const Tile &tile, unsigned number, Steps &ring)
{
    const StepOfA *const a = p.a + p.first_step(false, tile.member, tile.row);
    const StepOfB *const b = p.b + p.first_step(true, tile.member, tile.column);
    for (int step = 0; threadIdx.x % WARP == 0 && step < PRODUCTS * p.steps; step++)
        ring.send({number, 0}, a + step, b + step);
}

__device__ void multiply_tiles(const Product &p, Steps &ring)
{
    const int lane = int(threadIdx.x) % WARP, warp = shuffle(int(threadIdx.x) / WARP, 0);
    const int top = warp % 2 * TILE_ROWS / 2, left = warp / 2 * TILE_COLUMNS / 2;
    for (Work work = ring.receive(); work.tile != Work::NO_TILE; work = ring.receive()) {
        Sums sums[PARTS] = {};
        add_steps(ring, p.steps, top, left, sums[PARTS - 1]);
        if constexpr (PARTS == 2) {
            add_steps(ring, p.steps, top, left, sums[0]);
#pragma unroll
            for (int e = 0; e < ROWS * PAIRS * 2; e++)
                sums[PARTS - 1][e % ROWS][e / ROWS / 2][e / ROWS % 2] +=
                    sums[0][e % ROWS][e / ROWS / 2][e / ROWS % 2];
            add_steps(ring, p.steps, top, left, sums[0]);
        }
        Tile(p, work.tile)
            .update<ROWS, 2 * PAIRS>(
                p, p.of.beta, top + lane / 4, left + lane % 4 * 2, [](int r) { return 8 * r; },
                [](int c) { return c / 2 * 8 + c % 2; },
                [&](int r, int c) {
                    return MAGMA_Z_MAKE(PARTS * sums[0][r][c / 2][c % 2],
                                        PARTS * sums[PARTS - 1][r][c / 2][c % 2]);
                });
    }
}

#endif

// Two blocks share a multiprocessor, so that one multiplies while the other stores. The warp that
// fetches is in a second warpgroup, which gives up most of its registers.
__global__ __launch_bounds__(2 * WARPS * WARP, BLOCKS) void zpacked_multiply_kernel(
    [[maybe_unused]] const __grid_constant__ Product p)
{
#ifdef MB_HAS_WARPGROUPS
    Steps ring(WARPS);
    await_inputs();
    if (p.does_nothing())
        return;
    if (threadIdx.x < WARPS * WARP) {
        take_registers<216>();
        multiply_tiles(p, ring);
    } else {
        give_up_registers<40>();
        if (threadIdx.x / WARP == WARPS)
            ring.fetch_tiles(
                p, [&](const Tile &tile, unsigned number) { fetch_tile(p, tile, number, ring); });
    }
#else
    __trap();
#endif
}

} // namespace

void mb_zpacked_run(mb_call *call, const mb_zpacked_args *args)
{
    MB_SCOPE(call);
    const Tiling tiling(call, *args);
    const int64_t steps = args->of.C.stack.count * tiling.steps * PRODUCTS;
    const Product p = {tiling, scratch<StepOfA>(call, steps * tiling.down),
                       scratch<StepOfB>(call, steps * tiling.across)};
    launch(zpacked_factors_kernel, p.packing_grid(), call, p);
    launch(zpacked_multiply_kernel, {p.blocks(call, BLOCKS), 2 * WARPS * WARP, Steps::BYTES}, call,
           p);
}
