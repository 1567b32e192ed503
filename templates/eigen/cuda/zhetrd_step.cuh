// The parts of a step of the tridiagonal reduction that need sums over whole vectors.
// @precisions normal z -> s d c
#pragma once

#include "cuda/reflector.cuh"
#include "cuda/team_reduce.cuh"
#include "cuda/thread_group.cuh"
#include "eigen/zhetrd.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 512, WARPS = THREADS / WARP;

// A sum over the team's threads, and the element in the pivot's row.
template <class User>
using SumAndPivot = Combined<THREADS, Real, Add, User, T>;

// The same over a group of at most THREADS. Some barrier must come between two of one User's sums.
template <class User>
struct GroupSum {
    Real value = 0;
    T element = {};
    bool has_element = false;

    __device__ void set_element(T own)
    {
        element = own;
        has_element = true;
    }

    __device__ void share(const ThreadGroup &group)
    {
        __shared__ Real of_warps[WARPS];
        __shared__ T of_groups[ThreadGroups::MOST_IN_BLOCK];
        if (has_element)
            of_groups[group.place] = element;
        value = combine_lanes(group.lanes, value, Add{});
        if (group.size > WARP && group.thread % WARP == 0)
            of_warps[group.thread / WARP] = value;
        group.sync();
        element = of_groups[group.place];
        if (group.size <= WARP)
            return;
        value = 0;
#pragma unroll 4
        for (int warp = 0; warp < group.size / WARP; warp++)
            value += of_warps[warp];
    }
};

// With p = tau A v, the step's w is p + c v, where c = -tau p^H v / 2 is real. The pivot is the row
// in which v is 1.
template <class Totals>
class CorrectionBy
{
  public:
    __device__ explicit CorrectionBy(T tau) : tau(tau) {}

    // Returns the row's element of p. A step that does nothing must not spread an infinity.
    __device__ T add_row(T v, T product, bool is_pivot)
    {
        const T p = tau == 0 ? T{} : tau * product;
        totals.value += real(conj(p) * (tau * Real(-0.5) * v));
        if (is_pivot)
            totals.set_element(p);
        return p;
    }

    template <class Threads>
    __device__ void share(Threads &threads)
    {
        totals.share(threads);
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
    Totals totals;
};

using Correction = CorrectionBy<SumAndPivot<struct ForCorrection>>;

// The reflector of column k. each_row(visit) calls visit(i, element) for the thread's rows i > k.
class Step
{
  public:
    template <class EachRow>
    __device__ Step(int64_t k, Real least, Team &team, EachRow each_row) : k(k)
    {
        const auto x = measure<SumAndPivot<Step>>(team, each_row);
        // One sum will do unless a square has come near either end of the range.
        if (x.value > least && add_square(x.element, x.value) < 1 / SAFE_SQUARES<Real>) {
            h = plain_reflector(x.element, x.value);
            return;
        }
        if (x.value <= least && least > SAFE_SQUARES<Real>) {
            h = neglecting_reflector(x.element);
            return;
        }
        const auto largest = [&] {
            Real size = 0;
            each_row([&](int64_t i, T element) {
                size = fmax(size, i > k + 1 ? largest_part(element) : 0);
            });
            return combine_threads<THREADS>(team, size, Larger{});
        };
        h = rescaled_reflector(x.element, scale, largest, [&](Real factor) {
            Real squares = 0;
            each_row([&](int64_t i, T element) {
                squares = add_square(i > k + 1 ? element * factor : T{}, squares);
            });
            return combine_threads<THREADS>(team, squares, Add{});
        });
    }

    // For a matrix at a safe scale. Unless it `neglects` small columns, the group must be a block.
    template <class EachRow>
    __device__ Step(int64_t k, Real least, bool neglects, const ThreadGroup &group,
                    EachRow each_row)
        : k(k)
    {
        const auto x = measure<GroupSum<Step>>(group, each_row);
        const auto sum_of = [&](auto term) {
            GroupSum<Reflector<T>> all;
            each_row([&](int64_t i, T element) { all.value += i > k + 1 ? term(element) : 0; });
            all.share(group);
            group.sync();
            return all.value;
        };
        if (__builtin_expect(x.value > least, true))
            h = plain_reflector(x.element, x.value);
        else if (neglects)
            h = neglecting_reflector(x.element);
        else // the sum of the sizes is near enough to the largest
            h = rescaled_reflector<true>(
                x.element, scale, [&] { return sum_of([](T a) { return largest_part(a); }); },
                [&](Real factor) {
                    return sum_of([=](T a) { return add_square(a * factor, 0); });
                });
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

    // The column's first element, and the squares of the others.
    template <class Totals, class Threads, class EachRow>
    __device__ Totals measure(Threads &threads, EachRow each_row) const
    {
        Totals x;
        each_row([&](int64_t i, T element) {
            if (i == k + 1)
                x.set_element(element);
            else
                x.value = add_square(element, x.value);
        });
        x.share(threads);
        return x;
    }
};

// What a column's squares must exceed for plain_reflector(): the negligible sum, but at least
// SAFE_SQUARES.
__device__ inline Real least_sum(const mb_zhetrd_args &a)
{
    return a.negligible ? *a.negligible : SAFE_SQUARES<Real>;
}

__device__ inline void store_diagonal(const mb_zhetrd_args &a, int64_t k, T element)
{
    a.d[mb_zhetrd_place(&a, k)] = real(element);
    *mb_zhetrd_element(&a, k, k) = real_if(true, element);
}

} // namespace
