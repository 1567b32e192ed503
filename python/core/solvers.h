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

template <class Matrix>
Matrix packed(uintptr_t data, Size rows, Size cols, Size count)
{
    return {Address{data}, rows, cols, ld(rows), mb_strided(area(rows, cols), count)};
}

// Calls one of the library's internal entries.
template <class Args>
void run_entry(const char *name, void (*entry)(mb_call *, const Args *), const Args &args,
               magma_queue_t queue)
{
    mb_call steps = mb_call_begin(queue, MAGMA_SUCCESS);
    entry(&steps, &args);
    mb_report(name, mb_call_end(&steps));
}

// A class's run_as for an entry in each precision.
#define ENTRY(Class, p, args, entry) &Class::run_as<mb_##p##args##_args, mb_##p##entry>
#define ENTRIES(Class, args, entry)                                                                \
    std::tuple(ENTRY(Class, s, args, entry), ENTRY(Class, d, args, entry),                         \
               ENTRY(Class, c, args, entry), ENTRY(Class, z, args, entry))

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
        using Matrix = decltype(Args::A);
        const Args args = {packed<Matrix>(f.A, f.m, f.n, f.count),
                           packed<Matrix>(f.Q, f.m, f.inner, f.count),
                           packed<Matrix>(f.R, f.inner, f.n, f.count)};
        run_entry("qr", factor, args, queue);
    }
};

inline void qr(const Queue &queue, int dtype, Size m, Size n, Size inner, uintptr_t A, uintptr_t Q,
               uintptr_t R, Size count)
{
    call(ENTRIES(Factors, qr, qr), dtype, Factors{m, n, inner, count, A, Q, R}, queue);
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
        using Matrix = decltype(Args::A);
        Args args = {};
        args.uplo = s.uplo == 'F' ? MagmaFull : magma_uplo_const(s.uplo);
        args.A = packed<Matrix>(s.A, s.n, s.n, s.count);
        args.is_row_major = s.is_row_major;
        args.info = Address{s.info};
        args.factors = packed<Matrix>(s.factors, s.n, s.n, s.count);
        args.integers = Address{s.integers};
        args.is_factored = s.is_factored;
        args.trans = magma_trans_const(s.trans);
        args.B = packed<Matrix>(s.B, s.n, s.nrhs, s.count);
        args.inverts = s.inverts;
        run_entry("gesv", solve, args, queue);
    }

    void run(const Queue &queue, int dtype) const
    {
        call(ENTRIES(Systems, gesv, gesv), dtype, *this, queue);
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
