// @precisions normal z -> s d c
#pragma once

#include "lu/cuda/zgetf2.cuh"

#include "blas/zheadroom.h"
#include "cuda/thread_group.cuh"

namespace
{

constexpr int SMALL_THREADS = 128;

// Keeps a long row's kernel to 48 registers beside the row.
constexpr int least_blocks(int order)
{
    const int registers = order * int(sizeof(T)) / 4 + 48;
    return registers >= 64 && sizeof(T) > 4 ? 65536 / SMALL_THREADS / registers : 0;
}

// The lane that has the pivot, and the number of its row.
template <int LANES>
__device__ int2 find_pivot(T element, int number, bool is_candidate)
{
    const int lane = int(threadIdx.x) % WARP;
    // An entry carries its lane below its number.
    auto best = Candidate<int>::of(element, number * WARP + lane);
    best.key = is_candidate ? best.key : 0;
    if constexpr (LANES == WARP) {
        const int source = best_lane(best, lane);
        return {source, shuffle(number, source)};
    } else {
        best = combine_lanes(LANES, best, [](auto a, auto b) { return b.beats(a) ? b : a; });
        return {best.row % WARP, best.row / WARP};
    }
}

// A matrix takes LANES neighbouring lanes, each with a row in registers. As in a panel, a swap only
// exchanges the rows' numbers. If an element is near overflow, each lane also scales a column in
// memory, as zheadroom.h does for a larger matrix.
//
// The matrix has A's sizes and is at `data`. Lanes that only join the shuffles are not `is_own`.
// Where members `DIFFER` in size, it pays to skip the columns that one lacks.
template <int ORDER, int LANES, bool DIFFER = false, class RecordPivot, class RecordInfo>
__device__ inline void lu_in_registers(const mb_zmatrix &A, T *data, bool is_own,
                                       RecordPivot record_pivot, RecordInfo record_info)
{
    const int lane = int(threadIdx.x) % WARP, row = lane % LANES, n = int(A.n),
              steps = min(int(A.m), n);
    const bool exists = is_own && row < A.m;
    T a[ORDER];
    const auto load = [&] {
#pragma unroll
        for (int c = 0; c < ORDER; c++)
            a[c] = exists && c < n ? data[row + c * A.ld] : T{};
    };
    load();
    const auto own_column = [&](int length) {
        const bool has_column = is_own && row < n;
        return mb_zvector{data + row * A.ld, has_column ? length : 0, 1, A.stack};
    };
    constexpr magma_zreal_t SHRINK = 0x1p-14;
    const magma_zreal_t size = size_of_row(a);
    const bool is_tiny = is_tiny_row(size);
    magma_zreal_t scale = 1;
    if (__builtin_expect(__any_sync(ALL_LANES, !(size <= DBL_MAX * SHRINK)), false)) {
        scale = mb_zheadroom_exact_scale(mb_zheadroom_measure(own_column(int(A.m)), 0, 1), SHRINK);
        __syncwarp();
        mb_zheadroom_multiply(own_column(int(A.m)), scale, 0, 1);
        __syncwarp();
        load();
    }

    int number = row, own_pivot = 0, first_zero = 0;
#pragma unroll
    for (int j = 0; j < ORDER; j++) {
        if (j == steps)
            break;
        const auto [source, p] = find_pivot<LANES>(a[j], number, exists && number >= j);
        const T pivot = shuffle(a[j], source);
        own_pivot = row == j ? p : own_pivot;
        first_zero = first_zero || pivot != 0 ? first_zero : j + 1;
        number = number == p ? j : number == j ? p : number;
        T factor[1];
        const T divisor = is_own ? pivot : MAGMA_Z_ONE;
        find_multipliers({a[j]}, divisor, is_tiny | mb_zdivisor_is_extreme(divisor), factor);
        a[j] = number > j ? factor[0] : a[j];
#pragma unroll
        for (int c = j + 1; c < ORDER; c++) {
            if (DIFFER && c % 8 == 0 && c >= n)
                break;
            const T above = shuffle(a[c], source);
            if (number > j)
                a[c] = multiply_add(-factor[0], above, a[c]);
        }
    }

#pragma unroll
    for (int c = 0; c < ORDER; c++)
        if (exists && c < n)
            data[number + c * A.ld] = a[c];
    if (exists && row < steps)
        record_pivot(row, own_pivot + 1);
    if (exists && row == 0)
        record_info(first_zero);
    __syncwarp();
    if (scale != 1)
        mb_zheadroom_multiply(own_column(min(row + 1, int(A.m))), 1 / scale, 0, 1);
}

} // namespace
