// Indefinite matrices, on the terms of solvers.h.
#pragma once

#include "ldl/cldl.h"
#include "ldl/dldl.h"
#include "ldl/sldl.h"
#include "ldl/zldl.h"
#include "solvers.h"

// `hermitian` chooses between the two routines that a complex matrix has.
#define INDEFINITE(hermitian, stem)                                                                \
    ((hermitian) ? STACKED(sy##stem, he##stem) : STACKED(sy##stem, sy##stem))

inline void hetrf(const Queue &queue, int dtype, bool hermitian, Size n, uintptr_t A,
                  uintptr_t pivots, uintptr_t info, Size count)
{
    call(INDEFINITE(hermitian, trf), dtype, MagmaLower, n, Address{A}, ld(n), area(n, n),
         Address{pivots}, n, Address{info}, count, queue);
}

inline void hetrs(const Queue &queue, int dtype, bool hermitian, Size n, Size nrhs, uintptr_t A,
                  uintptr_t pivots, uintptr_t B, Size count)
{
    call(INDEFINITE(hermitian, trs), dtype, MagmaLower, n, nrhs, Address{A}, ld(n), area(n, n),
         Address{pivots}, n, Address{B}, ld(n), area(n, nrhs), count, queue);
}

// An mb_zldl_args in any precision.
struct Indefinite {
    char uplo;
    bool hermitian;
    Size n, count;
    uintptr_t A, L, D, rows, counts, info;

    template <class Args, void (*entry)(mb_call *, const Args *)>
    static void run_as(const Indefinite &f, magma_queue_t queue)
    {
        const auto square = [&](uintptr_t data) {
            return packed<decltype(Args::A)>(data, f.n, f.n, f.count);
        };
        run_entry("ldl", entry,
                  Args{magma_uplo_const(f.uplo), f.hermitian, square(f.A), square(f.L), square(f.D),
                       Address{f.rows}, Address{f.counts}, Address{f.info}},
                  queue);
    }
};

inline void ldl(const Queue &queue, int dtype, char uplo, bool hermitian, Size n, uintptr_t A,
                uintptr_t L, uintptr_t D, uintptr_t rows, Size count)
{
    call(ENTRIES(Indefinite, ldl, ldl_explicitly), dtype,
         Indefinite{uplo, hermitian, n, count, A, L, D, rows, 0, 0}, queue);
}

inline void inertia(const Queue &queue, int dtype, char uplo, Size n, uintptr_t A, uintptr_t counts,
                    uintptr_t info, Size count)
{
    call(ENTRIES(Indefinite, ldl, ldl_inertia), dtype,
         Indefinite{uplo, true, n, count, A, 0, 0, 0, counts, info}, queue);
}
