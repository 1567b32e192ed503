// Arithmetic that reads the same for real, complex and mixed operands.
#pragma once

#include <type_traits>

#include "common/cscaled.h"
#include "common/dscaled.h"
#include "common/sscaled.h"
#include "common/zscaled.h"
#include "cuda/launch.cuh"
#include "magma_operators.h"

template <class T>
constexpr bool is_complex = std::is_class_v<T>;

// Not T{a}: in a branch of ?:, nvcc 13.0 does not zero the fields that a list leaves out.
template <class T, class Real>
__device__ inline T from_real(Real a)
{
    if constexpr (is_complex<T>)
        return {decltype(T::x)(a), 0};
    else
        return T(a);
}

// sum + a * b. Explicit fused operations keep the bits the same from compiler to compiler.
template <class A, class T>
__device__ inline T multiply_add(A a, T b, T sum)
{
    if constexpr (is_complex<A>)
        return {fma(-a.y, b.y, fma(a.x, b.x, sum.x)), fma(a.y, b.x, fma(a.x, b.y, sum.y))};
    else if constexpr (is_complex<T>)
        return {fma(a, b.x, sum.x), fma(a, b.y, sum.y)};
    else
        return fma(a, b, sum);
}

template <class T, class = std::enable_if_t<is_complex<T>>>
__device__ inline T quick_reciprocal(T a)
{
    return conj(a) * quick_reciprocal(fma(a.x, a.x, a.y * a.y));
}

template <class T>
__device__ inline T conj_if(bool wanted, T a)
{
    return wanted ? conj(a) : a;
}

template <class T>
__device__ inline T real_if(bool wanted, T a)
{
    if constexpr (is_complex<T>)
        a.y = wanted ? 0 : a.y;
    return a;
}

template <class T>
__device__ inline bool is_finite(T a)
{
    return isfinite(real(a)) && isfinite(imag(a));
}

template <class T>
__device__ inline T shuffle(T a, int lane)
{
    if constexpr (is_complex<T>)
        return {shuffle(a.x, lane), shuffle(a.y, lane)};
    else
        return __shfl_sync(ALL_LANES, a, lane);
}

template <class T>
__device__ inline T shuffle_xor(T a, int mask)
{
    if constexpr (std::is_arithmetic_v<T>)
        return __shfl_xor_sync(ALL_LANES, a, mask);
    else { // a complex number, or any other pair
        const auto [first, second] = a;
        return {shuffle_xor(first, mask), shuffle_xor(second, mask)};
    }
}

struct Add {
    template <class Real>
    __device__ Real operator()(Real a, Real b) const
    {
        return a + b;
    }
};

// For numbers that are not negative. It drops a NaN.
struct Larger {
    template <class Real>
    __device__ Real operator()(Real a, Real b) const
    {
        return fmax(a, b);
    }
};

// It drops a NaN.
struct Smaller {
    template <class Real>
    __device__ Real operator()(Real a, Real b) const
    {
        return fmin(a, b);
    }
};

// Gives each lane the combination over the lanes that differ from it only in the bits from LOW up
// to, but without, `high`. Both are powers of two, so for LOW = 1 those are `high` neighbours. All
// lanes of the warp must call this. Where `high` is no constant, COMPACT keeps the code a loop.
template <bool COMPACT = false, int LOW = 1, class T, class Combine>
__device__ inline T combine_lanes(int high, T value, Combine combine)
{
#pragma unroll
    for (int mask = LOW; mask < (COMPACT ? high : WARP); mask *= 2)
        if (mask < high)
            value = combine(value, shuffle_xor(value, mask));
    return value;
}

// The same as a loop, for several values at once, where `low` is no constant either.
template <int N, class T, class Combine>
__device__ inline void combine_lanes(int low, int high, T (&values)[N], Combine combine)
{
    for (int mask = low; mask < high; mask *= 2)
#pragma unroll
        for (T &value : values)
            value = combine(value, shuffle_xor(value, mask));
}

__device__ inline unsigned warp_max(unsigned value)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
    return combine_lanes(WARP, value, [](unsigned a, unsigned b) { return max(a, b); });
#else
    return __reduce_max_sync(ALL_LANES, value);
#endif
}

template <int LOW = 1, int HIGH = WARP, class T>
__device__ inline T sum_lanes(T a)
{
    return combine_lanes<false, LOW>(HIGH, a, Add{});
}

// Sums N values over the warp at once: lane l gets the total of values[l / (WARP / N)]. In each
// round a lane hands half of its values to a partner, so this takes N shuffles instead of 5 N.
template <int N, class T, int LEFT = N>
__device__ inline T sum_lanes_transposed(T (&values)[N])
{
    if constexpr (LEFT == 1) {
        return sum_lanes<1, WARP / N>(values[0]);
    } else {
        constexpr int HALF = LEFT / 2, MASK = WARP / N * HALF;
        const bool upper = threadIdx.x & MASK;
#pragma unroll
        for (int i = 0; i < HALF; i++) {
            const T low = values[i], high = values[i + HALF];
            values[i] = (upper ? high : low) + shuffle_xor(upper ? low : high, MASK);
        }
        return sum_lanes_transposed<N, T, HALF>(values);
    }
}
