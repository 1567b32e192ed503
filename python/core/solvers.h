// The solvers, on stacks whose column-major members follow each other without gaps. Python has
// allocated or checked the memory, and gives its address. `dtype` counts in the order s, d, c, z.
#pragma once

#include "lu/cgesv.h"
#include "lu/dgesv.h"
#include "lu/sgesv.h"
#include "lu/zgesv.h"
#include "magma/report.h"
#include "qr/cqr.h"
#include "qr/dqr.h"
#include "qr/sqr.h"
#include "qr/zqr.h"
#include "queue_owner.h"
#include "variants.h"

#define STACKED(real, complex)                                                                     \
    std::tuple(REAL(real##_batched_strided), COMPLEX(complex##_batched_strided))

using Size = magma_int_t;

inline Size ld(Size rows)
{
    return std::max(Size(1), rows);
}

inline int64_t area(Size rows, Size cols)
{
    return int64_t(rows) * cols;
}

inline magma_vec_t job(bool vectors)
{
    return vectors ? MagmaVec : MagmaNoVec;
}

// With a `type` of 0, the problem has no B.
inline void heevd(const Queue &queue, int dtype, int type, bool vectors, char uplo, Size n,
                  uintptr_t A, uintptr_t B, uintptr_t w, uintptr_t info, Size count)
{
    if (type)
        call(STACKED(sygvd, hegvd), dtype, type, job(vectors), magma_uplo_const(uplo), n,
             Address{A}, ld(n), area(n, n), Address{B}, ld(n), area(n, n), Address{w}, n,
             Address{info}, count, queue);
    else
        call(STACKED(syevd, heevd), dtype, job(vectors), magma_uplo_const(uplo), n, Address{A},
             ld(n), area(n, n), Address{w}, n, Address{info}, count, queue);
}

// The pairs from `first` to `last` of one matrix, counted from 0.
inline void heevdx(const Queue &queue, int dtype, int type, bool vectors, char uplo, Size n,
                   uintptr_t A, uintptr_t B, uintptr_t w, uintptr_t info, Size first, Size last,
                   uintptr_t found)
{
    if (type)
        call(std::tuple(REAL(sygvdx), COMPLEX(hegvdx)), dtype, type, job(vectors), MagmaRangeI,
             magma_uplo_const(uplo), n, Address{A}, n, Address{B}, n, 0, 0, first + 1, last + 1,
             Address{found}, Address{w}, Address{info}, queue);
    else
        call(std::tuple(REAL(syevdx), COMPLEX(heevdx)), dtype, job(vectors), MagmaRangeI,
             magma_uplo_const(uplo), n, Address{A}, n, 0, 0, first + 1, last + 1, Address{found},
             Address{w}, Address{info}, queue);
}

inline void geqrf(const Queue &queue, int dtype, Size m, Size n, uintptr_t A, uintptr_t tau,
                  Size count)
{
    call(STACKED(geqrf, geqrf), dtype, m, n, Address{A}, ld(m), area(m, n), Address{tau},
         std::min(m, n), count, queue);
}

// The arguments of mb_zqr, in any precision. Q has `inner` columns, and may be 0.
struct Factors {
    Size m, n, inner, count;
    uintptr_t A, Q, R;

    template <class Args, void (*factor)(mb_call *, const Args *)>
    static void run_as(const Factors &f, magma_queue_t queue)
    {
        const auto packed = [&](uintptr_t data, Size rows, Size cols) {
            return decltype(Args::A){Address{data}, rows, cols, ld(rows),
                                     mb_strided(area(rows, cols), f.count)};
        };
        const Args args = {packed(f.A, f.m, f.n), packed(f.Q, f.m, f.inner),
                           packed(f.R, f.inner, f.n)};
        mb_call steps = mb_call_begin(queue, MAGMA_SUCCESS);
        factor(&steps, &args);
        mb_report("qr", mb_call_end(&steps));
    }
};

inline void qr(const Queue &queue, int dtype, Size m, Size n, Size inner, uintptr_t A, uintptr_t Q,
               uintptr_t R, Size count)
{
    call(std::tuple(&Factors::run_as<mb_sqr_args, mb_sqr>, &Factors::run_as<mb_dqr_args, mb_dqr>,
                    &Factors::run_as<mb_cqr_args, mb_cqr>, &Factors::run_as<mb_zqr_args, mb_zqr>),
         dtype, Factors{m, n, inner, count, A, Q, R}, queue);
}

inline void potrf(const Queue &queue, int dtype, char uplo, Size n, uintptr_t A, uintptr_t info,
                  Size count)
{
    call(STACKED(potrf, potrf), dtype, magma_uplo_const(uplo), n, Address{A}, ld(n), area(n, n),
         Address{info}, count, queue);
}

inline void potrs(const Queue &queue, int dtype, char uplo, Size n, Size nrhs, uintptr_t A,
                  uintptr_t B, Size count)
{
    call(STACKED(potrs, potrs), dtype, magma_uplo_const(uplo), n, nrhs, Address{A}, ld(n),
         area(n, n), Address{B}, ld(n), area(n, nrhs), count, queue);
}

inline void getrf(const Queue &queue, int dtype, Size m, Size n, uintptr_t A, uintptr_t pivots,
                  uintptr_t info, Size count)
{
    call(STACKED(getrf, getrf), dtype, m, n, Address{A}, ld(m), area(m, n), Address{pivots},
         std::min(m, n), Address{info}, count, queue);
}

inline void getrs(const Queue &queue, int dtype, char trans, Size n, Size nrhs, uintptr_t A,
                  uintptr_t pivots, uintptr_t B, Size count)
{
    call(STACKED(getrs, getrs), dtype, magma_trans_const(trans), n, nrhs, Address{A}, ld(n),
         area(n, n), Address{pivots}, n, Address{B}, ld(n), area(n, nrhs), count, queue);
}

// The arguments of lu/zgesv.h, in any precision.
struct Systems {
    char uplo, trans;
    Size n, nrhs, count;
    uintptr_t A, factors, integers, B, info;
    bool is_row_major, is_factored, inverts;

    template <class Args, void (*solve)(mb_call *, const Args *)>
    static void run_as(const Systems &s, magma_queue_t queue)
    {
        const auto packed = [&](uintptr_t data, Size cols) {
            return decltype(Args::A){Address{data}, s.n, cols, ld(s.n),
                                     mb_strided(area(s.n, cols), s.count)};
        };
        Args args = {};
        args.uplo = s.uplo == 'F' ? MagmaFull : magma_uplo_const(s.uplo);
        args.A = packed(s.A, s.n);
        args.is_row_major = s.is_row_major;
        args.info = Address{s.info};
        args.factors = packed(s.factors, s.n);
        args.integers = Address{s.integers};
        args.is_factored = s.is_factored;
        args.trans = magma_trans_const(s.trans);
        args.B = packed(s.B, s.nrhs);
        args.inverts = s.inverts;
        mb_call steps = mb_call_begin(queue, MAGMA_SUCCESS);
        solve(&steps, &args);
        mb_report("gesv", mb_call_end(&steps));
    }

    void run(const Queue &queue, int dtype) const
    {
        call(std::tuple(&run_as<mb_sgesv_args, mb_sgesv>, &run_as<mb_dgesv_args, mb_dgesv>,
                        &run_as<mb_cgesv_args, mb_cgesv>, &run_as<mb_zgesv_args, mb_zgesv>),
             dtype, *this, queue);
    }
};

// By LU if `uplo` is F. `factors` and `integers` may each be 0.
inline void gesv(const Queue &queue, int dtype, char uplo, char trans, Size n, Size nrhs,
                 uintptr_t A, bool is_row_major, uintptr_t factors, uintptr_t integers, uintptr_t B,
                 bool inverts, uintptr_t info, Size count)
{
    Systems{uplo,     trans, n,    nrhs,         count, A,      factors,
            integers, B,     info, is_row_major, false, inverts}
        .run(queue, dtype);
}

// With what gesv has left in those two.
inline void gesv_again(const Queue &queue, int dtype, char uplo, char trans, Size n, Size nrhs,
                       uintptr_t factors, uintptr_t integers, uintptr_t B, Size count)
{
    Systems{uplo, trans, n, nrhs, count, 0, factors, integers, B, 0, false, true, false}.run(queue,
                                                                                             dtype);
}
