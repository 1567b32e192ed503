// The SVD and what follows from it, on the terms of solvers.h.
#pragma once

#include "solvers.h"
#include "svd/csvd.h"
#include "svd/dsvd.h"
#include "svd/ssvd.h"
#include "svd/zsvd.h"

// The arguments of gesvd's entry, in any precision: this many values, columns of U and rows of VT.
struct Decomposition {
    Size m, n, values, left, right, count;
    uintptr_t A, s, U, VT, info;

    template <class Args, void (*solve)(mb_call *, const Args *)>
    static void run_as(const Decomposition &d, magma_queue_t queue)
    {
        using Matrix = decltype(Args::A);
        const Args args = {packed<Matrix>(d.A, d.m, d.n, d.count),
                           {Address{d.s}, d.values, 1, mb_strided(d.values, d.count)},
                           packed<Matrix>(d.U, d.m, d.left, d.count),
                           packed<Matrix>(d.VT, d.right, d.n, d.count),
                           Address{d.info}};
        run_entry("gesvd", solve, args, queue);
    }
};

inline void gesvd(const Queue &queue, int dtype, Size m, Size n, Size values, Size left, Size right,
                  uintptr_t A, uintptr_t s, uintptr_t U, uintptr_t VT, uintptr_t info, Size count)
{
    call(ENTRIES(Decomposition, gesvd, gesvd), dtype,
         Decomposition{m, n, values, left, right, count, A, s, U, VT, info}, queue);
}

inline void polar(const Queue &queue, int dtype, Size m, Size n, uintptr_t A, uintptr_t H,
                  uintptr_t info, Size count)
{
    call(STACKED(polar, polar), dtype, m, n, Address{A}, ld(m), area(m, n), Address{H}, ld(n),
         area(n, n), Address{info}, count, queue);
}

// Those of gelsd's and pinv's, with the sizes of B.
struct LeastSquares {
    Size m, n, rows, columns, count;
    double rcond;
    uintptr_t A, B, s, rconds, rank, info;

    template <class Args, void (*solve)(mb_call *, const Args *)>
    static void run_as(const LeastSquares &p, magma_queue_t queue)
    {
        using Matrix = decltype(Args::A);
        const Size k = std::min(p.m, p.n);
        const Args args = {packed<Matrix>(p.A, p.m, p.n, p.count),
                           packed<Matrix>(p.B, p.rows, p.columns, p.count),
                           {Address{p.s}, k, 1, mb_strided(k, p.count)},
                           decltype(Args::rcond)(p.rcond),
                           Address{p.rconds},
                           Address{p.rank},
                           Address{p.info}};
        run_entry("gelsd", solve, args, queue);
    }
};

// If it `inverts`, B is n x m, and becomes the pseudoinverse. `rconds` may be 0.
inline void gelsd(const Queue &queue, int dtype, bool inverts, Size m, Size n, Size nrhs,
                  double rcond, uintptr_t A, uintptr_t B, uintptr_t s, uintptr_t rconds,
                  uintptr_t rank, uintptr_t info, Size count)
{
    const LeastSquares p = {
        m, n, inverts ? n : std::max(m, n), nrhs, count, rcond, A, B, s, rconds, rank, info};
    if (inverts)
        call(ENTRIES(LeastSquares, gelsd, pinv), dtype, p, queue);
    else
        call(ENTRIES(LeastSquares, gelsd, gelsd), dtype, p, queue);
}

// Those of gels's, whose info tells whether the rank may be less than full.
struct FullRank {
    Size m, n, nrhs, count;
    double rcond;
    uintptr_t A, B, info;

    template <class Args, void (*solve)(mb_call *, const Args *)>
    static void run_as(const FullRank &p, magma_queue_t queue)
    {
        using Matrix = decltype(Args::A);
        const Args args = {MagmaNoTrans, packed<Matrix>(p.A, p.m, p.n, p.count),
                           packed<Matrix>(p.B, std::max(p.m, p.n), p.nrhs, p.count),
                           Address{p.info}, decltype(Args::rcond)(p.rcond)};
        run_entry("gels", solve, args, queue);
    }
};

inline void gels(const Queue &queue, int dtype, Size m, Size n, Size nrhs, double rcond,
                 uintptr_t A, uintptr_t B, uintptr_t info, Size count)
{
    call(ENTRIES(FullRank, gels, gels), dtype, FullRank{m, n, nrhs, count, rcond, A, B, info},
         queue);
}
