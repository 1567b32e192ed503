// The parts of a step of the tridiagonal reduction that need sums over whole vectors.
// @precisions normal z -> s d c
#pragma once

#include "cuda/reflector.cuh"
#include "cuda/team.cuh"
#include "eigen/zhetrd.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 512, WARPS = THREADS / WARP;

// A sum over the team's threads, and the element in the pivot's row.
template <class User>
using SumAndPivot = Combined<THREADS, Real, Add, User, T>;

// With p = tau A v, the step's w is p + c v, where c = -tau p^H v / 2 is real. The pivot is the row
// in which v is 1.
class Correction
{
  public:
    __device__ explicit Correction(T tau) : tau(tau) {}

    // Returns the row's element of p. A step that does nothing must not spread an infinity.
    __device__ T add_row(T v, T product, bool is_pivot)
    {
        const T p = tau == 0 ? T{} : tau * product;
        totals.value += real(conj(p) * (tau * Real(-0.5) * v));
        if (is_pivot)
            totals.set_element(p);
        return p;
    }

    __device__ void share(Team &team)
    {
        totals.share(team);
    }

    __device__ T w(T v, T p) const
    {
        return p + v * totals.value;
    }

    // An element of the pivot's column, after the step.
    __device__ T updated(T a, T v, T w) const
    {
        return multiply_add(-v, conj(totals.element + totals.value), a) - w;
    }

  private:
    T tau;
    SumAndPivot<Correction> totals;
};

// The reflector of column k. each_row(visit) calls visit(i, element) for the thread's rows i > k.
class Step
{
  public:
    template <class EachRow>
    __device__ Step(int64_t k, Real least, Team &team, EachRow each_row) : k(k)
    {
        SumAndPivot<Step> x;
        each_row([&](int64_t i, T element) {
            if (i == k + 1)
                x.set_element(element);
            else
                x.value = add_square(element, x.value);
        });
        x.share(team);
        // One sum will do unless a square has come near either end of the range.
        if (x.value > least && add_square(x.element, x.value) < 1 / SAFE_SQUARES<Real>) {
            h = plain_reflector(x.element, x.value);
            return;
        }
        if (x.value <= least && least > SAFE_SQUARES<Real>) {
            h = scaled_reflector(x.element, Real(0), unit_scale(Real(0)));
            h.factor = T{};
            return;
        }
        Real largest = 0, squares = 0;
        each_row([&](int64_t i, T element) {
            largest = fmax(largest, i > k + 1 ? largest_part(element) : 0);
        });
        scale = unit_scale(combine_threads<THREADS>(team, largest, Larger{}));
        each_row([&](int64_t i, T element) {
            squares = add_square(i > k + 1 ? element * scale : T{}, squares);
        });
        h = scaled_reflector(x.element, combine_threads<THREADS>(team, squares, Add{}), scale);
    }

    static constexpr int MOST_ROUNDS = 3;

    __device__ T tau() const
    {
        return h.tau;
    }

    __device__ T v(int64_t i, T element) const
    {
        return i == k + 1 ? MAGMA_Z_ONE : element * scale * h.factor;
    }

    // Stores the results that row i > k has.
    __device__ void store(const mb_zhetrd_args &a, int64_t i, T v) const
    {
        *mb_zhetrd_element(&a, i, k) = i == k + 1 ? MAGMA_Z_MAKE(h.beta, 0) : v;
        if (i == k + 1) {
            a.e[mb_zhetrd_step_place(&a, k)] = h.beta;
            a.tau[mb_zhetrd_step_place(&a, k)] = h.tau;
        }
    }

  private:
    int64_t k;
    Reflector<T> h;
    Real scale = 1;
};

// What a column's squares must exceed to be plain: a negligible sum, or else a safe one, which is
// less.
__device__ inline Real least_sum(const mb_zhetrd_args &a)
{
    return a.negligible ? Real(*a.negligible) : SAFE_SQUARES<Real>;
}

__device__ inline void store_diagonal(const mb_zhetrd_args &a, int64_t k, T element)
{
    a.d[mb_zhetrd_place(&a, k)] = real(element);
    *mb_zhetrd_element(&a, k, k) = real_if(true, element);
}

} // namespace
