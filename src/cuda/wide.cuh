// Single precision that is computed in double: on fast FP64 tensor cores that is the faster, too.
#pragma once

#include "cuda/scalar.cuh"

template <class T>
using Widened = std::conditional_t<is_complex<T>, magmaDoubleComplex, double>;

// Between two real or two complex types.
template <class To, class From>
__host__ __device__ inline To converted(From a)
{
    if constexpr (is_complex<To>)
        return {decltype(To::x)(a.x), decltype(To::x)(a.y)};
    else
        return To(a);
}

template <class T>
__host__ __device__ inline Widened<T> widened(T a)
{
    return converted<Widened<T>>(a);
}

// Calls run() with a number of the type in which this card should sum products of Ts.
template <class T, class Run>
void with_sum_type(const mb_call *call, Run run)
{
    if (mb_has_fast_fp64(call))
        run(Widened<T>{});
    else
        run(T{});
}
