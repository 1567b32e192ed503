// What the kernels of trsm share. They all substitute, and form no inverse of a block. cuBLAS's
// trsm multiplies by the diagonal's reciprocals, which overflow for subnormal numbers.
// @precisions normal z -> s d c
#pragma once

#include "blas/cuda/zsubstitute.cuh"
#include "blas/ztrsm.h"
#include "cuda/elimination.cuh"
#include "stack.h"

// For few systems in a member, each on its own.
MAGMA_EXTERN void mb_ztrsm_vectors(mb_call *call, const mb_ztrsm_args *s);
// Returns false if the triangle is too large.
MAGMA_EXTERN bool mb_ztrsm_shared(mb_call *call, const mb_ztrsm_args *s);

namespace
{

using T = magmaDoubleComplex;

// The form X L^T = alpha B of ztrsm.h.
struct Systems {
    mb_zmatrix A, B;
    T alpha;
    bool transposes_a, transposes_b, backward, conjugate, unit;
    int64_t rows; // of X

    explicit Systems(const mb_ztrsm_args *s)
        : A(s->A), B(s->B), alpha(s->alpha), transposes_a(mb_ztrsm_transposes_a(s)),
          transposes_b(s->side == MagmaLeft), backward(mb_ztrsm_is_backward(s)),
          conjugate(mb_conjugates(s->trans)), unit(s->diag == MagmaUnit),
          rows(transposes_b ? B.n : B.m)
    {
    }

    __device__ Strided<T> triangle(int64_t k) const
    {
        const Strided<T> L = strided(mb_zmatrix_alone(A, k), transposes_a);
        return backward ? Strided<T>{&L(L.m - 1, L.n - 1), L.m, L.n, -L.down, -L.across} : L;
    }
    __device__ Strided<T> unknowns(int64_t k) const
    {
        const Strided<T> X = strided(mb_zmatrix_alone(B, k), transposes_b);
        return backward ? Strided<T>{&X(0, X.n - 1), X.m, X.n, X.down, -X.across} : X;
    }
    __device__ T pivot(const Strided<T> &L, int64_t j) const
    {
        return unit || j >= L.n ? MAGMA_Z_ONE : L(j, j);
    }

    // A substitution leaves L as it is, and solves for the conjugate of X instead.
    __device__ T given(T b) const
    {
        return conj_if(conjugate, scaled(alpha, b));
    }
};

// Neighbouring lanes from `first` on find `count` unknowns, and pass them on by shuffles. factor(j)
// is the element in this lane's row and column j of the triangle on the diagonal, or anything from
// the lane's own column on. BATCH of them are loaded at a time.
template <int BATCH, class Factor>
__device__ inline T substitute(T x, bool unit, mb_zdivisor divisor, int first, int count,
                               Factor factor)
{
    const int lane = int(threadIdx.x) % WARP - first;
    T own[] = {x};
    substitute_by_lanes<BATCH>(
        own, count - 1, unit, divisor, [&](T y) { return mb_zdivisor_estimate(y, divisor); },
        [&](int j) { return (first + j) % WARP; }, [&](int j) { return lane > j; }, factor);
    return own[0];
}

} // namespace
