// What the kernels of LU share: the search for the pivot, and the record of a panel's swaps.
// @precisions normal z -> s d c
#pragma once

#include <string.h>

#include "common/zdivisor.h"
#include "cuda/scalar.cuh"
#include "lu/zlu.h"

// Factors a panel of one column that is too tall for the card's registers.
MAGMA_EXTERN mb_zlu_step_t mb_zgetf2_column_cuda;

namespace
{

using T = magmaDoubleComplex;

constexpr int WIDE_PANEL = 32, MOST_BLOCKS = 256;

template <class Row>
struct alignas(16) Candidate {
    uint64_t key; // ordered like the sizes, with NaN on top; 0 for no candidate
    Row row;

    __device__ static Candidate of(T element, Row row)
    {
        const magma_zreal_t size = abs1(element);
        std::conditional_t<sizeof size == 8, uint64_t, uint32_t> bits;
        memcpy(&bits, &size, sizeof size);
        return {uint64_t(bits) << (64 - 8 * sizeof size) | uint64_t(1) << 63, row};
    }

    __device__ Candidate only_if(bool exists) const
    {
        return {exists ? key : 0, row};
    }

    __device__ bool beats(const Candidate &other) const
    {
        return key > other.key || (key == other.key && row < other.row);
    }
};

// The `place` that comes with the warp's best candidate.
__device__ inline int exactly_best(uint64_t key, int row, int place)
{
    const bool is_in = unsigned(key >> 32) == warp_max(unsigned(key >> 32));
    const unsigned low = is_in ? unsigned(key) : 0;
    const unsigned earliness = low == warp_max(low) && is_in ? ~unsigned(row) : 0;
    return shuffle(place,
                   __ffs(int(__ballot_sync(ALL_LANES, earliness == warp_max(earliness)))) - 1);
}

// The place of the warp's best candidate by the keys' first bits, where a lane's r-th has the place
// 32 r + lane. Those nearly always decide: then the first and the last place that have the largest
// are the same, and both are found at once.
struct Guess {
    int place;
    bool is_sure;
};

// The place takes the keys' last bits, as many as for MOST candidates in a lane.
template <int MOST, int N>
__device__ inline Guess guess_best(const Candidate<int> (&own)[N], int lane)
{
    constexpr unsigned PLACES = MOST * WARP;
    unsigned last = 0, first = 0;
#pragma unroll
    for (int r = 0; r < N; r++) {
        const unsigned coarse = unsigned(own[r].key >> 32) & -PLACES, place = r * WARP + lane;
        last = max(last, coarse | place);
        first = max(first, coarse | (PLACES - 1 - place));
    }
    last = warp_max(last);
    first = warp_max(first) ^ (PLACES - 1);
    return {int(first % PLACES), bool((first == last) | (first < PLACES))};
}

template <int N>
__device__ inline int best_in_warp(const Candidate<int> (&own)[N], int lane)
{
    if (const Guess guess = guess_best<N>(own, lane); __builtin_expect(guess.is_sure, true))
        return guess.place;
    Candidate<int> best = own[0];
    int place = lane;
#pragma unroll
    for (int r = 1; r < N; r++)
        if (own[r].beats(best)) {
            best = own[r];
            place = r * WARP + lane;
        }
    return exactly_best(best.key, best.row, place);
}

__device__ inline int best_lane(Candidate<int> own, int lane)
{
    return best_in_warp({own}, lane);
}

// The sum of |re| + |im| over a thread's row.
template <int WIDTH>
__device__ inline magma_zreal_t size_of_row(const T (&row)[WIDTH])
{
    magma_zreal_t sums[2] = {};
#pragma unroll
    for (int c = 0; c < WIDTH; c++)
        sums[c % 2] += abs1(row[c]);
    return sums[0] + sums[1];
}

// Below an ordinary pivot, an underflow of its multiplier is harmless to any other row.
__device__ inline bool is_tiny_row(magma_zreal_t size)
{
    return size > 0 && size < DBL_MIN * mb_zdivisor_limit();
}

// The multipliers of a thread's rows. It `takes_care` for a tiny row or an extreme pivot.
template <int ROWS>
__device__ inline void find_multipliers(const T (&a)[ROWS], T pivot, bool takes_care,
                                        T (&multipliers)[ROWS])
{
    const mb_zdivisor plain = {quick_reciprocal(pivot), 1, pivot};
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        multipliers[r] = mb_zdivisor_apply(a[r], plain);
    if (__builtin_expect(takes_care, false)) {
        const mb_zdivisor divisor = mb_zdivisor_of_pivot(pivot);
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            multipliers[r] = mb_zlu_multiplier(a[r], pivot, divisor);
    }
}

// Where each of the panel's top rows came from, and where it went, counted from the panel's top. No
// other row has moved, except to take the place of one of these.
struct Swaps {
    int64_t source[WIDE_PANEL], target[WIDE_PANEL];
};

__device__ inline Swaps &swaps_of(const mb_zlu &lu)
{
    return *static_cast<Swaps *>(lu.work);
}

// The factorization of member k alone.
__device__ inline mb_zlu member_of(mb_zlu lu, int64_t k)
{
    lu.A.data = mb_zmatrix_member(lu.A, k);
    lu.pivots.data = mb_integers_member(lu.pivots, k);
    lu.info += k;
    lu.work = static_cast<Swaps *>(lu.work) + k;
    return lu;
}

// One warp calls this, in which lane j has the pivot of the panel's column j.
template <class Row>
__device__ inline void record_pivots(const mb_zlu &lu, Candidate<Row> pivot)
{
    const int j = int(threadIdx.x);
    if (j < lu.count)
        lu.pivots.data[lu.first + j] = magma_int_t(lu.first + pivot.row + 1);
    const unsigned zeros = __ballot_sync(ALL_LANES, j < lu.count && pivot.key << 1 == 0);
    if (j == 0 && (lu.first == 0 || (zeros && !*lu.info)))
        *lu.info = magma_int_t(lu.first + __ffs(int(zeros)));
}

} // namespace
