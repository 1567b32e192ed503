// One pass over a matrix that leaves partial sums of A x and of A^T u.
#pragma once

#include "cuda/bands.cuh"

// Two blocks of tiles with 256 bytes per lane keep 128 KB in flight on each multiprocessor. Halving
// that costs 1% on an H100, and more, smaller shares cost up to 10% on matrices near L2's size.
constexpr int SWEEP_BLOCKS_PER_SM = 2;

template <class A, class T, bool PACKED>
using SweepTile =
    Tile<A, T, sizeof(A) == 16 ? 2 : 4, sizeof(T) == 4 ? 16 : 8, PACKED ? 16 / sizeof(A) : 1>;

template <class A, class T>
struct Sweep {
    Matrix<A> a;
    Input<T> x, u;
    Bands bands;
    T *row_parts, *col_parts;
    uint32_t keep_fraction;
    int prefetch_steps;
};

// Warps walk along their band, each with its own rows, so row sums stay in registers to the end of
// the band. Column sums of warps that stand above each other meet in shared memory, a chunk of
// steps at a time. The order of every sum is fixed, so the bits repeat.
template <class Tile>
static __global__ __launch_bounds__(SWEEP_WARPS *WARP, SWEEP_BLOCKS_PER_SM) void sweep_kernel(
    const Sweep<typename Tile::A, typename Tile::T> s)
{
    using T = typename Tile::T;
    constexpr int COLS = Tile::COLS, HEIGHT = Tile::HEIGHT, THREADS = SWEEP_WARPS * WARP;
    __shared__ T sums[SWEEP_WARPS][HEIGHT];
    const Bands &bands = s.bands;
    const int thread = int(threadIdx.x), lane = thread % WARP, warp = shuffle(thread / WARP, 0);
    const int warp_top = warp % bands.warps_down * HEIGHT,
              warp_left = warp / bands.warps_down * COLS;

    int step = int(blockIdx.x) * bands.share, band = bands.band_of_step(step);
    const int stop = min(step + bands.share, bands.first_step(bands.count));
    const auto left_of = [&](int step) {
        return bands.left(band) + int64_t(step - bands.first_step(band)) * bands.step_cols +
               warp_left;
    };
    for (int k = 0; k < min(s.prefetch_steps, stop - step); k++)
        Tile::prefetch(s.a, bands.top(band) + warp_top, left_of(step + k));
    await_inputs();

    for (; step < stop; band++) {
        const int64_t top = bands.top(band) + warp_top;
        const int band_stop = min(stop, bands.first_step(band + 1));
        Tile tile = {};
#pragma unroll
        for (int r = 0; r < Tile::ROWS; r++)
            if (const int64_t i = top + Tile::row(r); i >= 0 && i < s.a.m)
                tile.u[r] = s.u[i];

        while (step < band_stop) {
            const int chunk = min(band_stop - step, HEIGHT / COLS);
            int64_t left = left_of(step);
#pragma unroll 1
            for (int k = 0; k < chunk; k++, left += bands.step_cols) {
                __syncthreads(); // warps that drift apart fetch the lines between them twice
                const CachePolicy policy(step + k, s.keep_fraction);
                const T sum = tile.add(s.a, s.x, top, left, policy);
                if (lane % (WARP / COLS) == 0)
                    sums[warp][k * COLS + lane / (WARP / COLS)] = sum;
            }
            __syncthreads();
            for (int j = thread; j < chunk * bands.step_cols; j += THREADS) {
                const int first_warp = j % bands.step_cols / COLS * bands.warps_down;
                T sum = {};
                for (int w = first_warp; w < first_warp + bands.warps_down; w++)
                    sum = sum + sums[w][j / bands.step_cols * COLS + j % COLS];
                s.col_parts[int64_t(step) * bands.step_cols + j] = sum;
            }
            __syncthreads();
            step += chunk;
        }

#pragma unroll
        for (int r = 0; r < Tile::ROWS; r++)
            sums[warp][Tile::row(r)] = tile.row_sums[r];
        __syncthreads();
        for (int i = thread; i < bands.height; i += THREADS) {
            T sum = {};
            for (int w = i / HEIGHT; w < SWEEP_WARPS; w += bands.warps_down)
                sum = sum + sums[w][i % HEIGHT];
            s.row_parts[bands.row_part(int(blockIdx.x), band) + i] = sum;
        }
        __syncthreads();
    }
}

// Fills in everything but the pointers to the partial sums. Tall bands leave fewer column sums but
// more row sums, so the height follows the size of the matrix. They also waste less on the lines
// that a band shares with the next.
template <class Tile>
void plan_sweep(Sweep<typename Tile::A, typename Tile::T> &s, const mb_device *device)
{
    const bool wastes = common_alignment(s.a) < 128 && sizeof *s.a.data < 16;
    const int64_t tallest = s.a.m * (wastes ? 2 : 1) / mb_tuned(MB_SWEEP_BANDS, device->arch);
    int warps_down = SWEEP_WARPS;
    while (warps_down > 1 && warps_down * Tile::HEIGHT > tallest)
        warps_down /= 2;
    s.bands = cut_bands<Tile>(s.a, warps_down);
    s.bands.deal(int64_t(device->multiprocessors) * SWEEP_BLOCKS_PER_SM);
    const double elements = double(s.a.m) * double(s.a.n) / (s.a.uplo == MagmaFull ? 1 : 2);
    s.keep_fraction = keep_fraction(device, elements * sizeof *s.a.data);
    // A prefetch uses DRAM while the kernel before finishes. But it competes for L2 with the part
    // of the matrix that is kept there.
    s.prefetch_steps = device->code_arch >= 900
                           ? mb_tuned(MB_SWEEP_PREFETCH, device->arch) / (s.keep_fraction ? 2 : 1)
                           : 0;
}

template <class Tile>
void launch_sweep(Sweep<typename Tile::A, typename Tile::T> &s, typename Tile::T *parts,
                  mb_call *call)
{
    s.row_parts = parts;
    s.col_parts = parts + s.bands.row_parts();
    launch(sweep_kernel<Tile>, {unsigned(s.bands.blocks), SWEEP_WARPS * WARP}, call, s);
}
