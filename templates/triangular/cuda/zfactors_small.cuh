// What the kernels share that solve with small factors, or invert them, in one launch.
// @precisions normal z -> s d c
#pragma once

#include "common/zdivisor.h"
#include "cuda/thread_group.cuh"
#include "triangular/zfactors_scaled.h"

// The kernel in shared memory. It declines where it has no room, or another way is faster.
MAGMA_EXTERN mb_zfactors_small_t mb_zfactors_shared;

namespace
{

using T = magmaDoubleComplex;

using Real = magma_zreal_t;

constexpr int WIDE = 4; // columns that a lane holds, in the kernel in registers

struct Solves {
    mb_zfactors F;
    mb_zmatrix B;
    magma_int_t *info;
};

// One thread solves anew for the columns from `left` on whose bits are set. Out of line, this costs
// its callers no registers on their usual way.
__device__ __noinline__ inline void solve_scaled(const Solves &s, int64_t member, int64_t left,
                                                 unsigned columns)
{
    for (int64_t j = left; j < s.B.n && columns; j++, columns >>= 1) {
        if (columns % 2 == 0)
            continue;
        T *const x = mb_zmatrix_member(s.B, member) + j * s.B.ld;
        for (int i = 0; i < s.B.m && s.info; i++)
            x[i] = from_real<T>(i == j ? 1 : 0);
        mb_zfactors_solve_scaled({0, 1}, &s.F, member, x);
    }
}

// One row of a member's A, and of its B from column `left` on: what a thread moves to and from
// memory.
struct Row {
    const Solves &s;
    const int64_t member, left;
    const int row, n = int(s.B.m);
    const bool exists, swaps_last = mb_zfactors_swaps_last(&s.F);
    const T *const factors = mb_zmatrix_member(s.F.A, member);
    T *const columns = mb_zmatrix_member(s.B, member) + left * s.B.ld;
    int origin = row; // the row of A that the swaps brought to this one
    bool is_valid = true;

    __device__ Row(const Solves &s, int64_t member, int64_t left, int row, bool member_exists)
        : s(s), member(member), left(left), row(row), exists(member_exists && row < n)
    {
    }

    __device__ int partner()
    {
        const magma_int_t pivot =
            exists && s.F.has_pivots ? mb_integers_member(s.F.pivots, member)[row] : row + 1;
        is_valid = !exists || mb_is_pivot(pivot, n);
        return is_valid ? int(pivot) - 1 : row;
    }

    template <class Partner>
    __device__ void find_origin(Partner partner_of)
    {
        for (int k = s.F.has_pivots ? n - 1 : -1; k >= 0; k--) {
            const int p = partner_of(k);
            origin = origin == k ? p : origin == p ? k : origin;
        }
    }

    __device__ T diagonal() const
    {
        return exists ? factors[row * (s.F.A.ld + 1)] : from_real<T>(1);
    }

    // A pivot out of range spoils the solution as a zero would.
    __device__ mb_zdivisor divisor(T diagonal) const
    {
        return mb_zdivisor_exact(is_valid ? diagonal : T{});
    }

    __device__ bool has(int j) const
    {
        return exists && left + j < s.B.n;
    }

    __device__ const T *given(int j) const
    {
        return columns + (swaps_last ? row : origin) + j * s.B.ld;
    }

    __device__ T load(int j) const
    {
        if (s.info)
            return from_real<T>(origin == left + j ? 1 : 0);
        return has(j) ? *given(j) : T{};
    }

    __device__ void store(int j, T x) const
    {
        if (has(j))
            columns[(swaps_last ? origin : row) + j * s.B.ld] = x;
    }

    __device__ void set_info(int first_zero) const
    {
        if (exists && row == 0 && left == 0)
            s.info[member] = first_zero < n ? first_zero + 1 : 0;
    }
};

__device__ inline Real least_weight(const Solves &s, int lanes, T diagonal)
{
    return combine_lanes(lanes, mb_zfactors_weight(&s.F, diagonal), Smaller{});
}

} // namespace
