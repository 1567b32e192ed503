// The parts of a step of the tridiagonal reduction that need sums over whole vectors.
// @precisions normal z -> s d c
#pragma once

#include "cuda/reflector.cuh"
#include "cuda/team.cuh"
#include "cuda/zhetrd.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 512, WARPS = THREADS / WARP;

constexpr int STEP_POSTS = is_complex<T> ? 4 : 2; // a sum and an element, as a power of two

// A sum over the team's threads, and an element that one of them has. Each User has shared memory
// of its own, so a block that is alone needs one barrier here, and any other before the next call.
template <class User>
struct SumAndPivot {
    Real sum = 0;
    T pivot = {};
    bool has_pivot = false;

    __device__ void set_pivot(T element)
    {
        pivot = element;
        has_pivot = true;
    }

    __device__ void share(Team &team)
    {
        __shared__ Real of_warps[WARPS], posts[STEP_POSTS];
        __shared__ T of_block;
        sum = sum_lanes(sum);
        if (threadIdx.x % WARP == 0)
            of_warps[threadIdx.x / WARP] = sum;
        if (has_pivot)
            of_block = pivot;
        pivot = __syncthreads_or(has_pivot) ? of_block : T{};
        sum = sum_lanes<1, WARPS>(of_warps[threadIdx.x % WARPS]);
        if (team.size == 1)
            return;
        if (threadIdx.x < STEP_POSTS)
            posts[threadIdx.x] = threadIdx.x == 0   ? sum
                                 : threadIdx.x == 1 ? real(pivot)
                                                    : imag(pivot);
        // Unlike a + b, this keeps a -0 among the others' +0. The pivot's sign decides beta's.
        combine_in_team<THREADS>(team, int(blockIdx.x), posts, STEP_POSTS,
                                 [](Real a, Real b) { return -(-a - b); });
        sum = posts[0];
        pivot = MAGMA_Z_MAKE(posts[1], posts[STEP_POSTS - 1]);
    }
};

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
        totals.sum += real(conj(p) * (tau * Real(-0.5) * v));
        if (is_pivot)
            totals.set_pivot(p);
        return p;
    }

    __device__ void share(Team &team)
    {
        totals.share(team);
    }

    __device__ T w(T v, T p) const
    {
        return p + v * totals.sum;
    }

    // An element of the pivot's column, after the step.
    __device__ T updated(T a, T v, T w) const
    {
        return multiply_add(-v, conj(totals.pivot + totals.sum), a) - w;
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
    __device__ Step(int64_t k, Team &team, EachRow each_row) : k(k)
    {
        SumAndPivot<Step> x;
        each_row([&](int64_t i, T element) {
            if (i == k + 1)
                x.set_pivot(element);
            else
                x.sum = add_square(element, x.sum);
        });
        x.share(team);
        // One sum will do unless a square has come near either end of the range.
        if (x.sum > SAFE_SQUARES<Real> && add_square(x.pivot, x.sum) < 1 / SAFE_SQUARES<Real>) {
            h = plain_reflector(x.pivot, x.sum);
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
        h = scaled_reflector(x.pivot, combine_threads<THREADS>(team, squares, Add{}), scale);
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

__device__ inline void store_diagonal(const mb_zhetrd_args &a, int64_t k, T element)
{
    a.d[mb_zhetrd_place(&a, k)] = real(element);
    *mb_zhetrd_element(&a, k, k) = real_if(true, element);
}

} // namespace
