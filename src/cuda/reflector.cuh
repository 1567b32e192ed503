// The scalars of a Householder reflector, safe at both ends of the range.
#pragma once

#include <limits>

#include "cuda/scalar.cuh"

template <class T>
using RealOf = decltype(real(T{}));

template <class T>
__device__ inline RealOf<T> largest_part(T a)
{
    return fmax(fabs(real(a)), fabs(imag(a)));
}

template <class T>
__device__ inline RealOf<T> add_square(T a, RealOf<T> sum)
{
    sum = fma(real(a), real(a), sum);
    return is_complex<T> ? fma(imag(a), imag(a), sum) : sum;
}

// An x whose square is above this loses nothing to underflow, in its norm or in a product with a
// vector of size 1.
template <class Real>
constexpr Real SAFE_SQUARES = sizeof(Real) == 8 ? Real(0x1p-600) : Real(0x1p-60);

// The power of two that brings `size` near 1. It and its inverse are normal numbers even for 0 and
// Inf, and the square of a scaled subnormal number is one, too.
template <class Real>
__device__ inline Real unit_scale(Real size)
{
    constexpr int LIMIT = std::numeric_limits<Real>::max_exponent - 4;
    return scalbn(Real(1), -max(-LIMIT, min(ilogb(size), LIMIT)));
}

template <class Real>
constexpr Real LARGEST = std::numeric_limits<Real>::max();

// The power of two for a column of QR with this largest part. A small column is brought to size 1.
// A large one keeps its small elements: it is only multiplied by `shrink`, and only near overflow.
template <class Real>
__device__ inline Real column_scale(Real size, Real shrink)
{
    return size > LARGEST<Real> * shrink ? shrink : fmax(unit_scale(size), Real(1));
}

// In such a column, plain_reflector() takes an x whose squares are above this. Any other is brought
// to size 1, for scaled_reflector().
template <class Real>
__device__ inline Real safe_squares(Real size)
{
    return size * size > 1 / SAFE_SQUARES<Real> ? Real(INFINITY) : SAFE_SQUARES<Real>;
}

// LAPACK's larfg: H^H (alpha, x) = (beta, 0) for H = I - tau (1, v) (1, v)^H.
template <class T>
struct Reflector {
    T tau, factor; // v = factor * (the scaled x)
    RealOf<T> beta;
};

// For an alpha and a norm whose squares are safe. `squares` is |x|^2.
template <class T>
__device__ inline Reflector<T> plain_reflector(T alpha, RealOf<T> squares)
{
    const RealOf<T> beta = -copysign(sqrt(add_square(alpha, squares)), real(alpha));
    const T pivot = alpha - beta;
    if constexpr (is_complex<T>)
        return {pivot * (-1 / beta), conj(pivot) * (1 / add_square(pivot, 0)), beta};
    else
        return {pivot * (-1 / beta), 1 / pivot, beta};
}

// For any alpha. `squares` is |scale x|^2, where `scale` is unit_scale of x's largest part.
template <class T>
__device__ inline Reflector<T> scaled_reflector(T alpha, RealOf<T> squares, RealOf<T> scale)
{
    if (squares == 0 && imag(alpha) == 0)
        return {T{}, T{}, real(alpha)};
    const RealOf<T> common = fmin(scale, unit_scale(largest_part(alpha))), ratio = common / scale;
    const Reflector<T> h = plain_reflector(alpha * common, squares * ratio * ratio);
    return {h.tau, h.factor * ratio, h.beta / common};
}

template <class T>
__device__ __noinline__ Reflector<T> scaled_reflector_out_of_line(T alpha, RealOf<T> squares,
                                                                  RealOf<T> scale)
{
    return scaled_reflector(alpha, squares, scale);
}

// For any x, by threads that share it. largest() gives its largest part, and squares_of(s) gives
// |s x|^2. Sets the `scale` that x gets. Where this is RARE, most of its code is out of the way.
template <bool RARE = false, class T, class Largest, class Squares>
__device__ inline Reflector<T> rescaled_reflector(T alpha, RealOf<T> &scale, Largest largest,
                                                  Squares squares_of)
{
    scale = unit_scale(largest());
    const RealOf<T> squares = squares_of(scale);
    return RARE ? scaled_reflector_out_of_line(alpha, squares, scale)
                : scaled_reflector(alpha, squares, scale);
}

// The same, in one pass if |x|^2 is above `safe`. Lanes that share shuffles take the other two
// together, if any() of them needs to.
template <class T, class Any, class Largest, class Squares>
__device__ inline Reflector<T> safe_reflector(T alpha, RealOf<T> safe, RealOf<T> &scale, Any any,
                                              Largest largest, Squares squares_of)
{
    const RealOf<T> squares = squares_of(RealOf<T>(1));
    Reflector<T> h = plain_reflector(alpha, squares);
    scale = 1;
    if (const bool is_safe = squares > safe; __builtin_expect(any(!is_safe), false)) {
        RealOf<T> anew;
        const Reflector<T> rescaled = rescaled_reflector<true>(alpha, anew, largest, squares_of);
        if (!is_safe) {
            scale = anew;
            h = rescaled;
        }
    }
    return h;
}

// For an x that counts as zero.
template <class T>
__device__ inline Reflector<T> neglecting_reflector(T alpha)
{
    const Reflector<T> h = scaled_reflector(alpha, RealOf<T>(0), unit_scale(RealOf<T>(0)));
    return {h.tau, T{}, h.beta};
}
