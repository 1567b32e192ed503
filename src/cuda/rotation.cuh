// Jacobi's rotations, in double or its complex type.
#pragma once

#include "cuda/reflector.cuh"

// The cosine is kept as 1 - c, so that a small angle makes small errors.
template <class Wide>
struct Rotation {
    double versine;
    Wide sine;

    // Rotates two columns, or with the conjugate sine two rows.
    __device__ void apply(Wide &x, Wide &y) const
    {
        const Wide from_x = multiply_add(conj(sine), y, x * versine),
                   from_y = multiply_add(-sine, x, y * versine);
        x = x - from_x;
        y = y - from_y;
    }
};

// Removes b from (a, b; conj(b), d), which moves a down and d up by `shift`.
template <class Wide>
__device__ inline Rotation<Wide> rotation_for(double a, Wide b, double d, double negligible,
                                              double &shift)
{
    const double squares = add_square(b, 0), half_gap = (d - a) / 2;
    shift = 0;
    if (squares <= negligible)
        return {};
    const double per_radius = rsqrt(fma(half_gap, half_gap, squares)),
                 cosine_squared = fma(fabs(half_gap) / 2, per_radius, 0.5),
                 secant = rsqrt(cosine_squared), cosine = cosine_squared * secant,
                 factor = copysign(per_radius / 2, half_gap) * secant;
    const Wide sine = b * factor;
    const double excess = add_square(sine, fma(cosine, cosine, -1.0));
    shift = squares * factor * secant;
    return {fma(excess, secant / 2, 1 - cosine), sine};
}
