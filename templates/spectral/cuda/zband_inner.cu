// U^H Y and V^H V for a panel of a reduction to a band. If their errors are large, the update is no
// longer unitary. In one long chain of additions, the roundings of equal terms would all go
// the same way, so the chains here are short. They run upwards, because the largest terms are in
// the first rows.
//
// V's columns can be nearly parallel, and then even an error of two ulps in V^H V is too much. So
// unless the sums are in a wider type, V is SPLIT into leading bits, whose products and sums are
// exact, and a small rest.
// @precisions normal z -> s d c
#include "spectral/zband.h"

#include "cuda/launch.cuh"
#include "cuda/reflector.cuh"
#include "cuda/wide.cuh"
#include "qr/zqr.h"

namespace
{

using T = magmaDoubleComplex;

constexpr int WARPS = 8, THREADS = WARPS * WARP, SIDE = MB_BAND, HELD = SIDE / WARPS;
static_assert(SIDE == WARP);

// To nearly all digits, and not zero. Float has too few digits to tell.
__device__ bool may_have_equal_size(T a, T b)
{
    return DBL_MANT_DIG < 32 ||
           fabs(add_square(a, 0) - add_square(b, 0)) < 0x1p-36F * add_square(a, 0);
}

// A block sums over `rows` rows, a square tile at a time. A lane has a row of the result, and a
// warp some of its columns.
template <class Sum, bool SPLIT>
__global__ __launch_bounds__(THREADS) void zband_parts_kernel(mb_zmatrix U, mb_zmatrix Y, int rows,
                                                              Sum *parts, Sum *rests,
                                                              int *has_equal_rows)
{
    __shared__ T u[SIDE][SIDE + 1], y[SIDE][SIDE + 1]; // if SPLIT, y has only the leading bits
    const int lane = int(threadIdx.x) % WARP, left = int(threadIdx.x) / WARP * HELD;
    const int64_t first = int64_t(blockIdx.x) * rows;
    Sum totals[HELD] = {}, rest[HELD] = {};
    await_inputs();
    for (int64_t i = first + rows - SIDE + lane; i >= first; i -= SIDE) {
#pragma unroll
        for (int c = 0; c < HELD; c++) {
            const int j = left + c;
            const bool exists = i < U.m && j < U.n;
            const T element = exists ? U.data[i + j * U.ld] : T{};
            u[j][lane] = element;
            y[j][lane] = SPLIT    ? mb_zlarft_leading_bits(element)
                         : exists ? Y.data[i + j * Y.ld]
                                  : T{};
        }
        __syncthreads();
#pragma unroll
        for (int l = left; l < left + HELD; l++)
            if (SPLIT && l < SIDE - 1 && may_have_equal_size(u[lane][l], u[lane][SIDE - 1]))
                *has_equal_rows = 1;
        Sum sums[HELD] = {};
#pragma unroll 8
        for (int l = SIDE - 1; l >= 0; l--) {
            const Sum whole = conj(converted<Sum>(u[lane][l])),
                      leading = SPLIT ? conj(converted<Sum>(y[lane][l])) : whole;
#pragma unroll
            for (int c = 0; c < HELD; c++) {
                const Sum other = converted<Sum>(y[left + c][l]);
                sums[c] = multiply_add(leading, other, sums[c]);
                if (SPLIT) {
                    rest[c] = multiply_add(whole - leading, other, rest[c]);
                    rest[c] = multiply_add(whole, converted<Sum>(u[left + c][l]) - other, rest[c]);
                }
            }
        }
#pragma unroll
        for (int c = 0; c < HELD; c++)
            totals[c] = totals[c] + sums[c];
        __syncthreads();
    }
#pragma unroll
    for (int c = 0; c < HELD; c++) {
        const unsigned place = (blockIdx.x * SIDE + left + c) * SIDE + lane;
        parts[place] = totals[c];
        if (SPLIT)
            rests[place] = rest[c];
    }
}

// A block takes a column, and its warps take turns at the parts. `rests` may be NULL.
template <class Sum>
__global__ __launch_bounds__(THREADS) void zband_total_kernel(const Sum *parts, const Sum *rests,
                                                              int count, mb_zmatrix S)
{
    __shared__ Sum sums_of_warps[WARPS][SIDE], rests_of_warps[WARPS][SIDE];
    const int i = int(threadIdx.x) % WARP, warp = int(threadIdx.x) / WARP, j = int(blockIdx.x);
    Sum sum = {}, rest = {};
    await_inputs();
    const Sum largest = parts[j * SIDE + i];
#pragma unroll 8
    for (int part = count - 1 - warp; part >= 0; part -= WARPS) {
        const int place = (part * SIDE + j) * SIDE + i;
        sum = sum + (part > 0 ? parts[place] : Sum{});
        rest = rest + (rests ? rests[place] : Sum{});
    }
    sums_of_warps[warp][i] = sum;
    rests_of_warps[warp][i] = rest;
    __syncthreads();
    if (warp > 0 || i >= S.m)
        return;
#pragma unroll
    for (int other = 1; other < WARPS; other++) {
        sum = sum + sums_of_warps[other][i];
        rest = rest + rests_of_warps[other][i];
    }
    S.data[i + j * S.ld] = converted<T>(sum + largest + rest);
}

constexpr int MOST_PARTS = 128;

int64_t part_rows(int64_t m)
{
    return mb_roundup(mb_ceildiv(m, MOST_PARTS), SIDE);
}

template <class Sum, bool SPLIT>
void run(mb_call *call, mb_zmatrix U, mb_zmatrix Y, mb_zmatrix S, int *has_equal_rows)
{
    MB_SCOPE(call);
    const int rows = int(part_rows(U.m)), count = int(mb_ceildiv(U.m, rows));
    Sum *parts = scratch<Sum>(call, int64_t(count) * SIDE * SIDE),
        *rests = SPLIT ? scratch<Sum>(call, int64_t(count) * SIDE * SIDE) : nullptr;
    launch(zband_parts_kernel<Sum, SPLIT>, {unsigned(count), THREADS}, call, U, Y, rows, parts,
           rests, has_equal_rows);
    launch(zband_total_kernel<Sum>, {unsigned(S.n), THREADS}, call, parts, rests, count, S);
}

} // namespace

void mb_zband_inner(mb_call *call, mb_zmatrix U, mb_zmatrix Y, mb_zmatrix S)
{
    with_sum_type<T>(call, [&](auto sum) { run<decltype(sum), false>(call, U, Y, S, nullptr); });
}

void mb_zband_gram(mb_call *call, mb_zmatrix V, mb_zmatrix G, int *has_equal_rows)
{
    with_sum_type<T>(call, [&](auto sum) {
        run<decltype(sum), std::is_same_v<T, decltype(sum)>>(call, V, V, G, has_equal_rows);
    });
}
