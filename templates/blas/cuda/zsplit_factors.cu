// @precisions only z -> s c
#include "blas/cuda/zsplit.cuh"

#include "cuda/ptx_warpgroup.cuh"

namespace
{

constexpr int LANES = 8, HELD = TERMS / LANES;
// A term is large within so many bits of its line's largest. That may be as far from 1 as lets the
// scaled sums keep their digits.
constexpr int LARGE_BITS = 8, MOST_EXPONENT = 100;
constexpr int TOP_EXPONENT = 14; // of a scaled line

using Terms = T[TERMS][TILE_ROWS + 4 / PARTS];

// Over some lines: the fewest large terms, the sum of the leading bits of their largest, and how
// many are not zero.
constexpr int SIZE_SHIFT = 16;
struct Tally {
    int large, sizes, lines;
};

__device__ inline float power_of_two(int exponent)
{
    return __int_as_float((exponent + 127) << 23);
}

// Bits that are ordered like the sizes, with NaN on top.
__device__ inline int size_bits(T a)
{
    return max(__float_as_int(real(a)) & INT32_MAX, __float_as_int(imag(a)) & INT32_MAX);
}

// A lane's eight real numbers, two at a time.
template <class Pair>
__device__ void store_split(mb_zsplit_step &step, int line, float scale, Pair pair)
{
    const int lane = int(threadIdx.x) % LANES;
    uint32_t high[4], low[4];
#pragma unroll
    for (int e = 0; e < 4; e++) {
        high[e] = to_halves(pair(e));
        const float2 taken = from_halves(high[e]);
        low[e] = to_halves({pair(e).x - taken.x, pair(e).y - taken.y});
    }
    step.high[line][lane ^ line % 8] = {high[0], high[1], high[2], high[3]};
    step.low[line][lane ^ line % 8] = {low[0], low[1], low[2], low[3]};
    if (lane == 0)
        step.scales[line] = scale;
}

// Eight lanes take a line, and each has every eighth term. That order is the same in both factors.
// All terms count as large in a line of zeros, as do those past the end.
__device__ void split_line(const Terms &terms, int line, bool of_b, bool conjugate, int length,
                           mb_zsplit_step &step, Tally &tally)
{
    const int lane = int(threadIdx.x) % LANES;
    T x[HELD];
    int largest = 0, large = 0;
#pragma unroll
    for (int e = 0; e < HELD; e++) {
        x[e] = conj_if(conjugate, terms[lane + e * LANES][line]);
        largest = max(largest, size_bits(x[e]));
    }
    largest = combine_lanes(LANES, largest, [](int a, int b) { return max(a, b); });
    const int exponent = largest == 0 ? 0 : (largest >> 23) - 127;
    const bool is_moderate = exponent >= -MOST_EXPONENT && exponent <= MOST_EXPONENT;
    const int shift = is_moderate ? exponent - TOP_EXPONENT : 0;
#pragma unroll
    for (int e = 0; e < HELD; e++) {
        large += size_bits(x[e]) >= largest - (LARGE_BITS << 23) || lane + e * LANES >= length;
        x[e] = is_moderate ? x[e] * power_of_two(-shift) : T{};
    }
    const float scale = exponent > MOST_EXPONENT ? NAN : power_of_two(shift);
#if MAGMA_Z_IS_COMPLEX
    if (of_b) {
        store_split(step, 2 * line, scale, [&](int e) { return conj(x[e]); });
        store_split(step, 2 * line + 1, scale, [&](int e) { return T{x[e].y, x[e].x}; });
    } else {
        store_split(step, line, scale, [&](int e) { return x[e]; });
    }
#else
    (void)of_b;
    store_split(step, line, scale, [&](int e) { return float2{x[2 * e], x[2 * e + 1]}; });
#endif
    large = sum_lanes<1, LANES>(large);
    tally.large = min(tally.large, is_moderate ? large : 0);
    tally.sizes += largest >> SIZE_SHIFT;
    tally.lines += largest > 0;
}

// A block takes one step of a tile's lines.
__global__ __launch_bounds__(THREADS) void zsplit_factors_kernel(const Product p)
{
    __shared__ Terms terms;
    __shared__ Tally all;
    const bool of_b = int(blockIdx.x) >= p.down;
    const int tile = int(blockIdx.x) - (of_b ? p.down : 0), member = int(blockIdx.z),
              first = int(blockIdx.y) * TERMS;
    await_inputs();
    if (p.does_nothing())
        return;
    const Lines lines(p, of_b, member, tile);
    if (of_b) // NOLINT(bugprone-branch-clone): real tiles are square
        lines.fetch<TILE_COLUMNS>(terms, first);
    else
        lines.fetch<TILE_ROWS>(terms, first);
    commit_copies();
    const int64_t place = p.first_step(of_b, member, tile) + blockIdx.y;
    if (threadIdx.x == 0)
        all = {TERMS, 0, 0};
    if (place == 0 && threadIdx.x < 2)
        p.counts[threadIdx.x] = 0;
    await_copies<0>();
    __syncthreads();
    Tally own = {TERMS, 0, 0};
    for (int line = int(threadIdx.x) / LANES; line < (of_b ? TILE_COLUMNS : TILE_ROWS);
         line += THREADS / LANES)
        split_line(terms, line, of_b, lines.conjugate, int(lines.X.n) - first, p.split[place], own);
    if (threadIdx.x % LANES == 0) {
        atomicMin(&all.large, own.large);
        atomicAdd(&all.sizes, own.sizes);
        atomicAdd(&all.lines, own.lines);
    }
    __syncthreads();
    if (threadIdx.x == 0)
        p.summaries[place] = {all.large, float(all.sizes) / float(all.lines << (23 - SIZE_SHIFT))};
}

} // namespace

void mb_zsplit_factors(mb_call *call, const mb_zsplit_product *p)
{
    launch(zsplit_factors_kernel, p->packing_grid(), call, *p);
}
