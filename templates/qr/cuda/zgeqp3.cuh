// What the kernels of QR with column pivoting share. All lanes of a warp call these together.
// @precisions normal z -> s d c
#pragma once

#include "cuda/largest_key.cuh"
#include "cuda/reflector.cuh"
#include "qr/zgeqp3.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

// A column that may become the pivot. The larger key wins, and then the earlier column. No column
// has the key 0.
struct alignas(16) Candidate {
    uint64_t key;
    int64_t column;
};

// norm / scale as a double with one more bit of exponent, since it could leave the range.
__device__ inline uint64_t key_of(Real norm, Real scale)
{
    if (norm == 0 || !isfinite(norm))
        return norm == 0 ? 1 : UINT64_MAX - 1;
    constexpr int DIGITS = 52, BIAS = 2048;
    int exponent = 0;
    const uint64_t bits = uint64_t(__double_as_longlong(frexp(double(norm), &exponent)));
    return uint64_t(exponent - ilogb(scale) + BIAS) << DIGITS | bits % (uint64_t(1) << DIGITS);
}

__device__ inline Candidate better(Candidate a, Candidate b)
{
    return b.key > a.key || (b.key == a.key && b.column < a.column) ? b : a;
}

__device__ inline Candidate best_of_warp(Candidate own)
{
    const uint64_t key = largest_key(own.key);
    return {key, int64_t(~largest_key(own.key == key ? ~uint64_t(own.column) : 0))};
}

__device__ inline Candidate best_of(const Candidate *all, int count)
{
    constexpr int AT_ONCE = 5; // one round of loads for 132 blocks
    Candidate best = {};
    for (int first = int(threadIdx.x) % WARP; first < count; first += AT_ONCE * WARP)
#pragma unroll
        for (int b = 0; b < AT_ONCE; b++)
            best = better(best, all[min(first + b * WARP, count - 1)]);
    return best_of_warp(best);
}

// The norm of a vector that `lanes` neighbours share, each with every lanes-th element from `first`
// on. They come with their own sums of squares, and read it again only if those are not safe.
template <class Index>
__device__ inline Real norm_of(int lanes, Real squares, const T *x, Index first, Index end)
{
    squares = combine_lanes<true>(lanes, squares, Add{});
    const bool is_safe = !(squares <= SAFE_SQUARES<Real> || squares > LARGEST<Real>);
    if (__all_sync(ALL_LANES, is_safe))
        return sqrt(squares);
    Real size = 0, scaled = 0;
    for (Index i = first; i < end; i += lanes)
        size = fmax(size, largest_part(x[i]));
    const Real scale = unit_scale(combine_lanes<true>(lanes, size, Larger{}));
    for (Index i = first; i < end; i += lanes)
        scaled = add_square(x[i] * scale, scaled);
    scaled = combine_lanes<true>(lanes, scaled, Add{});
    return is_safe ? sqrt(squares) : sqrt(scaled) / scale;
}

// Of the pivot's elements below the diagonal, times the unit_scale of its norm.
struct PivotSquares {
    Real sum = 0, largest = 0;

    __device__ void add(T a, Real scale)
    {
        sum = add_square(a * scale, sum);
        largest = fmax(largest, largest_part(a));
    }

    // It is 0 only if all elements are.
    __device__ Real of_warp() const
    {
        return sum_lanes(sum == 0 && largest > 0 ? DBL_MIN : sum);
    }
};

// From those squares. Its factor is for the scaled elements.
__device__ inline Reflector<T> pivot_reflector(T alpha, Real squares, Real scale)
{
    if (squares == 0 && imag(alpha) == 0)
        return {T{}, T{}, real(alpha)};
    const Reflector<T> h = plain_reflector(alpha * scale, squares);
    return {h.tau, h.factor, h.beta / scale};
}

template <class Value>
__device__ inline void exchange(Value &a, Value &b)
{
    const Value old = a;
    a = b;
    b = old;
}

} // namespace
