// The product of split factors. The build compiles a file of this name for sm_90a.
// @precisions only z -> s c
#include "blas/cuda/zsplit.cuh"

#include "cuda/ptx_barrier.cuh"
#include "cuda/ptx_warpgroup.cuh"

namespace
{

// Steps on their way through shared memory.
constexpr int STAGES = 3, ALIGNMENT = 1024;
constexpr size_t SHARED_BYTES =
    (2 * STAGES * (sizeof(mb_zsplit_step) / ALIGNMENT + 1) + 2) * ALIGNMENT;

#ifdef MB_HAS_WARPGROUPS
constexpr unsigned NO_TILE = ~0U;

struct Shared {
    struct alignas(ALIGNMENT) Aligned : mb_zsplit_step {
    } a[STAGES], b[STAGES];
    // A stage's tile, and the steps of that which the tensor cores take.
    uint2 work[STAGES];
    PhaseBarrier is_full[STAGES], is_free[STAGES];
};
static_assert(sizeof(Shared) + ALIGNMENT <= SHARED_BYTES);

struct Stage {
    int place = 0, phase = 0;

    __device__ void advance()
    {
        place = place + 1 == STAGES ? 0 : place + 1;
        phase += place == 0;
    }
};

__device__ void prefetch_c(const Product &p, const Tile &tile)
{
    constexpr int LINE = 128 / sizeof(T), LINES = TILE_ROWS / LINE;
    const Strided<T> C = tile.of_c(p);
    const int lane = int(threadIdx.x) % WARP, i = lane % LINES * LINE;
    for (int j = lane / LINES; j < C.n && i < C.m; j += WARP / LINES)
        prefetch_to_l2(&C(i, j));
}

// A bit for each step that the tensor cores may take. A quarter of its terms must be large in both
// factors. And they must not grow much from step to step: a few last ones would then make up the
// sum, and float would round those only a few times.
__device__ unsigned fit_steps(const Product &p, int64_t of_a, int64_t of_b)
{
    constexpr float MOST_GROWTH = 1.25; // in bits
    const int lane = int(threadIdx.x) % WARP, step = min(lane, p.steps - 1),
              before = max(lane - 1, 0);
    const mb_zsplit_summary a = p.summaries[of_a + step], b = p.summaries[of_b + step];
    const float exponent = a.exponent + b.exponent,
                growth = shuffle(exponent, before + 1) - shuffle(exponent, before);
    return __ballot_sync(ALL_LANES, lane < p.steps && a.large + b.large >= TERMS + TERMS / 4 &&
                                        !(growth > MOST_GROWTH));
}

// One warp takes the next tile that no block has, and fetches its steps. A tile for which the
// tensor cores have none passes one empty stage.
__device__ void fetch_tiles(const Product &p, Shared &shared)
{
    const int lane = int(threadIdx.x) % WARP;
    const auto tiles = unsigned(p.of.C.stack.count * p.down * p.across);
    Stage stage;
    const auto send = [&](uint2 work, const mb_zsplit_step *a, const mb_zsplit_step *b) {
        PhaseBarrier &is_full = shared.is_full[stage.place];
        shared.is_free[stage.place].await(stage.phase - 1);
        shared.work[stage.place] = work;
        is_full.arrive(a ? 2 * sizeof *a : 0);
        if (a) {
            is_full.copy(shared.a + stage.place, a, sizeof *a);
            is_full.copy(shared.b + stage.place, b, sizeof *b);
        }
        stage.advance();
    };
    for (;;) {
        const unsigned number = shuffle(lane == 0 ? atomicAdd(p.counts, 1) : 0, 0);
        if (number >= tiles)
            break;
        const Tile tile(p, number);
        if (!tile.is_wanted(p))
            continue;
        const int64_t a = first_step(p, false, tile.member, tile.row),
                      b = first_step(p, true, tile.member, tile.column);
        const unsigned fit = fit_steps(p, a, b), unfit = ~fit & ~0U >> (WARP - p.steps);
        if (p.of.beta != 0)
            prefetch_c(p, tile);
        if (lane != 0)
            continue;
        for (unsigned left = fit; left; left &= left - 1) {
            const int step = __ffs(int(left)) - 1;
            send({number, left}, p.split + a + step, p.split + b + step);
        }
        if (!fit && p.of.beta != 1)
            send({number, 0}, nullptr, nullptr);
        if (unfit)
            p.lacking[atomicAdd(p.counts + 1, 1)] = {number, unfit};
    }
    if (lane == 0)
        send({NO_TILE, 0}, nullptr, nullptr);
}

// Each of two warpgroups has half of a tile's rows. While one adds its sums to the totals, the
// other has the tensor cores.
__device__ void multiply_tiles(const Product &p, Shared &shared)
{
    const int lane = int(threadIdx.x) % WARP, warp = shuffle(int(threadIdx.x) / WARP, 0);
    const int half = warp / 4 * 64, top = warp * 16 + lane / 4, left = lane % 4 * 2;
    for (Stage stage;;) {
        float totals[64] = {};
        uint2 work;
        do {
            shared.is_full[stage.place].await(stage.phase);
            work = shared.work[stage.place];
            if (work.y) {
                const mb_zsplit_step &a = shared.a[stage.place], &b = shared.b[stage.place];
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
            __syncwarp();
            if (lane == 0)
                shared.is_free[stage.place].arrive();
            stage.advance();
        } while (work.y & (work.y - 1));
        if (work.x == NO_TILE)
            return;
        Tile(p, work.x).update<2, 32 / PARTS>(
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
    char *const memory = dynamic_shared<char>();
    Shared &shared = *reinterpret_cast<Shared *>(memory + -uintptr_t(memory) % ALIGNMENT);
    if (threadIdx.x < STAGES) {
        shared.is_full[threadIdx.x].open(1);
        shared.is_free[threadIdx.x].open(THREADS / WARP);
    }
    __syncthreads();
    await_inputs();
    if (threadIdx.x < THREADS)
        multiply_tiles(p, shared);
    else
        fetch_tiles(p, shared);
#else
    __trap();
#endif
}

} // namespace

void mb_zsplit_run(mb_call *call, const mb_zsplit_args *args)
{
    MB_SCOPE(call);
    const mb_zmatrix A = args->of.A, C = args->of.C;
    const int64_t down = mb_ceildiv(C.m, TILE_ROWS), across = mb_ceildiv(C.n, TILE_COLUMNS),
                  steps = mb_ceildiv(mb_transposes(args->of.transa) ? A.m : A.n, TERMS),
                  tiles = C.stack.count * down * across,
                  all_steps = C.stack.count * (down + across) * steps;
    const Product p = {*args,
                       int(down),
                       int(across),
                       int(steps),
                       scratch<mb_zsplit_step>(call, all_steps),
                       scratch<mb_zsplit_summary>(call, all_steps),
                       scratch<unsigned>(call, 2),
                       scratch<uint2>(call, tiles)};
    mb_zsplit_factors(call, &p);
    launch(
        zsplit_multiply_kernel,
        {unsigned(mb_min(tiles, device_of(call)->multiprocessors)), THREADS + WARP, SHARED_BYTES},
        call, p);
    mb_zsplit_add_rest(call, &p);
}
