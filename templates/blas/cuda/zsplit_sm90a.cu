// The product of split factors. The build compiles a file of this name for sm_90a.
// @precisions only z -> s c
#include "blas/cuda/zsplit.cuh"

#include "blas/cuda/zpacked_ring.cuh"
#include "cuda/ptx_warpgroup.cuh"

namespace
{

using Steps = Ring<mb_zsplit_step, mb_zsplit_step, 3, 1024>;

#ifdef MB_HAS_WARPGROUPS
// A bit for each step that the tensor cores may take. A quarter of its terms must be large in both
// factors. And they must not grow much from step to step: a few last ones would then make up the
// sum, and float would round those only a few times.
__device__ unsigned fit_steps(const Product &p, int64_t of_a, int64_t of_b)
{
    constexpr float MOST_GROWTH = 1.25; // in bits
    if (p.is_normwise)
        return ~0U >> (WARP - p.steps);
    const int lane = int(threadIdx.x) % WARP, step = min(lane, p.steps - 1),
              before = max(lane - 1, 0);
    const mb_zsplit_summary a = p.summaries[of_a + step], b = p.summaries[of_b + step];
    const float exponent = a.exponent + b.exponent,
                growth = shuffle(exponent, before + 1) - shuffle(exponent, before);
    return __ballot_sync(ALL_LANES, lane < p.steps && a.large + b.large >= TERMS + TERMS / 4 &&
                                        !(growth > MOST_GROWTH));
}

// A stage's work has the steps that are left. A tile without any for the tensor cores passes one
// empty stage.
__device__ void fetch_tile(const Product &p, const Tile &tile, unsigned number, Steps &ring)
{
    const int64_t a = p.first_step(false, tile.member, tile.row),
                  b = p.first_step(true, tile.member, tile.column);
    const unsigned fit = fit_steps(p, a, b), unfit = ~fit & ~0U >> (WARP - p.steps);
    if (threadIdx.x % WARP != 0)
        return;
    for (unsigned left = fit; left; left &= left - 1) {
        const int step = __ffs(int(left)) - 1;
        ring.send({number, left}, p.split + a + step, p.split + b + step);
    }
    if (!fit && p.of.beta != 1)
        ring.send({number, 0}, nullptr, nullptr);
    if (unfit)
        p.lacking[atomicAdd(p.counts + 1, 1)] = {number, unfit};
}

// Each of two warpgroups has half of a tile's rows. While one adds its sums to the totals, the
// other has the tensor cores.
__device__ void multiply_tiles(const Product &p, Steps &ring)
{
    const int lane = int(threadIdx.x) % WARP, warp = shuffle(int(threadIdx.x) / WARP, 0);
    const int half = warp / 4 * 64, top = warp * 16 + lane / 4, left = lane % 4 * 2;
    for (;;) {
        float totals[64] = {};
        Work work;
        do {
            work = ring.receive();
            if (work.steps) {
                const mb_zsplit_step &a = ring.a(), &b = ring.b();
                const float of_rows[] = {a.scales[top], a.scales[top + 8]};
                float sums[64];
                multiply_in_warpgroup(sums, {a.low + half, a.high + half, a.high + half},
                                      {b.high, b.low, b.high});
#pragma unroll
                for (int s = 0; s < 64; s += 2) {
                    const float2 of_columns =
                        *reinterpret_cast<const float2 *>(b.scales + left + s / 4 * 8);
                    totals[s] = fma(sums[s] * of_rows[s / 2 % 2], of_columns.x, totals[s]);
                    totals[s + 1] =
                        fma(sums[s + 1] * of_rows[s / 2 % 2], of_columns.y, totals[s + 1]);
                }
            }
            ring.release();
        } while (work.steps & (work.steps - 1));
        if (work.tile == Work::NO_TILE)
            return;
        Tile(p, work.tile)
            .update<2, 32 / PARTS>(
                p, p.of.beta, top, left / PARTS, [](int r) { return 8 * r; },
                [](int c) { return PARTS == 1 ? c / 2 * 8 + c % 2 : 4 * c; },
                [&](int r, int c) {
                    return PARTS == 1 ? MAGMA_Z_MAKE(totals[c / 2 * 4 + 2 * r + c % 2], 0)
                                      : MAGMA_Z_MAKE(totals[c % 16 * 4 + 2 * r],
                                                     totals[c % 16 * 4 + 2 * r + 1]);
                });
    }
}
#endif

__global__
__launch_bounds__(THREADS + WARP,
                  1) void zsplit_multiply_kernel([[maybe_unused]] const __grid_constant__ Product p)
{
#ifdef MB_HAS_WARPGROUPS
    Steps ring(THREADS / WARP);
    await_inputs();
    if (p.does_nothing())
        return;
    if (threadIdx.x < THREADS)
        multiply_tiles(p, ring);
    else
        ring.fetch_tiles(
            p, [&](const Tile &tile, unsigned number) { fetch_tile(p, tile, number, ring); });
#else
    __trap();
#endif
}

} // namespace

void mb_zpacked_run(mb_call *call, const mb_zpacked_args *args)
{
    MB_SCOPE(call);
    const Tiling tiling(call, *args);
    const int64_t steps = args->of.C.stack.count * (tiling.down + tiling.across) * tiling.steps;
    const Product p = {tiling, scratch<mb_zsplit_step>(call, steps),
                       scratch<mb_zsplit_summary>(call, steps),
                       scratch<uint2>(call, tiling.tiles()), call->is_normwise};
    mb_zsplit_factors(call, &p);
    launch(zsplit_multiply_kernel, {p.blocks(call, 1), THREADS + WARP, Steps::BYTES}, call, p);
    if (!p.is_normwise)
        mb_zsplit_add_rest(call, &p);
}
