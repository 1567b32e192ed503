// The solvers, on stacks whose column-major members follow each other without gaps. Python has
// allocated or checked the memory, and gives its address. `dtype` counts in the order s, d, c, z.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "blas/cblas3.h"
#include "blas/dblas3.h"
#include "blas/sblas3.h"
#include "blas/zblas3.h"
#include "cholesky/ccholesky.h"
#include "cholesky/dcholesky.h"
#include "cholesky/scholesky.h"
#include "cholesky/zcholesky.h"
#include "lu/cgesv.h"
#include "lu/clu.h"
#include "lu/dgesv.h"
#include "lu/dlu.h"
#include "lu/sgesv.h"
#include "lu/slu.h"
#include "lu/zgesv.h"
#include "lu/zlu.h"
#include "magma/report.h"
#include "qr/cqr.h"
#include "qr/dqr.h"
#include "qr/sqr.h"
#include "qr/zqr.h"
#include "queue_owner.h"
#include "triangular/ctrtri.h"
#include "triangular/dtrtri.h"
#include "triangular/strtri.h"
#include "triangular/ztrtri.h"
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

// The library's entries that have no struct of arguments, in each precision.
#define PRECISION(Name, p)                                                                         \
    struct Name {                                                                                  \
        using Matrix = mb_##p##matrix;                                                             \
        static constexpr auto lacpy = mb_##p##lacpy;                                               \
        static constexpr auto triangle_copy = mb_##p##triangle_copy;                               \
        static constexpr auto flag_beyond = mb_##p##flag_beyond;                                   \
        static constexpr auto transpose = mb_##p##transpose;                                       \
        static constexpr auto first_zero = mb_##p##trtri_first_zero;                               \
        static constexpr auto getrs = mb_##p##getrs;                                               \
        static constexpr auto mirror = mb_##p##mirror;                                             \
        static constexpr auto trsm = mb_##p##trsm;                                                 \
        static constexpr auto cholesky_factors = mb_##p##cholesky_factors;                         \
        static constexpr auto factors_solve = mb_##p##factors_solve;                               \
    }
PRECISION(Single, s);
PRECISION(Double, d);
PRECISION(SingleComplex, c);
PRECISION(DoubleComplex, z);

// Calls steps(precision, call).
template <class Steps>
void run_steps(const char *name, magma_queue_t queue, int dtype, Steps steps)
{
    const auto in = [&](auto precision) {
        return [&, precision] {
            mb_call own = mb_call_begin(queue, MAGMA_SUCCESS);
            steps(precision, &own);
            mb_report(name, mb_call_end(&own));
        };
    };
    call(std::tuple(in(Single{}), in(Double{}), in(SingleComplex{}), in(DoubleComplex{})), dtype);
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

// The columns in jpvt count from 1.
inline void geqp3(const Queue &queue, int dtype, Size m, Size n, uintptr_t A, uintptr_t jpvt,
                  uintptr_t tau, Size count)
{
    call(STACKED(geqp3, geqp3), dtype, m, n, Address{A}, ld(m), area(m, n), Address{jpvt}, n,
         Address{tau}, std::min(m, n), count, queue);
}

// The arguments of mb_zqr, in any precision. Q has `inner` columns. Q and jpvt may be 0.
struct Factors {
    Size m, n, inner, count;
    uintptr_t A, Q, R, jpvt;

    template <class Args, void (*factor)(mb_call *, const Args *)>
    static void run_as(const Factors &f, magma_queue_t queue)
    {
        using Matrix = decltype(Args::A);
        const Args args = {packed<Matrix>(f.A, f.m, f.n, f.count),
                           packed<Matrix>(f.Q, f.m, f.inner, f.count),
                           packed<Matrix>(f.R, f.inner, f.n, f.count),
                           mb_integers_of(Address{f.jpvt}, mb_strided(f.n, f.count))};
        run_entry("qr", factor, args, queue);
    }
};

inline void qr(const Queue &queue, int dtype, Size m, Size n, Size inner, uintptr_t A, uintptr_t Q,
               uintptr_t R, uintptr_t jpvt, Size count)
{
    call(ENTRIES(Factors, qr, qr), dtype, Factors{m, n, inner, count, A, Q, R, jpvt}, queue);
}

inline void ungqr(const Queue &queue, int dtype, Size m, Size n, Size k, uintptr_t A, uintptr_t tau,
                  Size count)
{
    call(STACKED(orgqr, ungqr), dtype, m, n, k, Address{A}, ld(m), area(m, n), Address{tau}, k,
         count, queue);
}

// With `shares`, all members have the same A.
inline void trsm(const Queue &queue, int dtype, char side, char uplo, char trans, char diag, Size m,
                 Size n, uintptr_t A, bool shares, uintptr_t B, Size count)
{
    run_steps("trsm", queue, dtype, [&](auto in, mb_call *steps) {
        using Matrix = typename decltype(in)::Matrix;
        const Size order = side == 'L' ? m : n;
        auto triangle = packed<Matrix>(A, order, order, count);
        triangle.stack.stride *= !shares;
        in.trsm(steps, magma_side_const(side), magma_uplo_const(uplo), magma_trans_const(trans),
                magma_diag_const(diag), Scalar{1}, triangle, packed<Matrix>(B, m, n, count));
    });
}

// Writes all of the inverse, from Cholesky's factor.
inline void potri(const Queue &queue, int dtype, char uplo, Size n, uintptr_t A, uintptr_t X,
                  uintptr_t info, Size count)
{
    run_steps("potri", queue, dtype, [&](auto in, mb_call *steps) {
        using Matrix = typename decltype(in)::Matrix;
        in.factors_solve(
            steps, in.cholesky_factors(magma_uplo_const(uplo), packed<Matrix>(A, n, n, count)),
            packed<Matrix>(X, n, n, count), Address{info});
        in.mirror(steps, packed<Matrix>(X, n, n, count));
    });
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

// An info is 1 for NaN or infinity, and else 0.
inline void flag_unless_finite(const Queue &queue, int dtype, Size m, Size n, uintptr_t A,
                               uintptr_t info, Size count)
{
    run_steps("flag", queue, dtype, [&](auto in, mb_call *steps) {
        mb_clear_infos(steps, Address{info}, count);
        in.flag_beyond(steps, packed<typename decltype(in)::Matrix>(A, m, n, count), INFINITY,
                       Address{info});
    });
}

// Of bytes in the queue's memory. They are not known while it is captured.
inline bool are_known_zeros(const Queue &queue, uintptr_t data, int64_t bytes)
{
    if (queue.queue->backend->is_capturing(queue))
        return false;
    std::vector<char> copy(bytes);
    checked([&] { magma_getvector(Size(bytes), 1, Address{data}, 1, copy.data(), 1, queue); });
    return std::all_of(copy.begin(), copy.end(), [](char byte) { return byte == 0; });
}

inline void first_zero(const Queue &queue, int dtype, Size n, uintptr_t A, uintptr_t info,
                       Size count)
{
    run_steps("first_zero", queue, dtype, [&](auto in, mb_call *steps) {
        in.first_zero(steps, packed<typename decltype(in)::Matrix>(A, n, n, count), Address{info});
    });
}

// With an `info`, the pivots count from 0, and one that is out of range sets its member's to -1.
inline void getrs(const Queue &queue, int dtype, char trans, Size n, Size nrhs, uintptr_t A,
                  uintptr_t pivots, uintptr_t B, uintptr_t info, Size count)
{
    run_steps("getrs", queue, dtype, [&](auto in, mb_call *steps) {
        using Matrix = typename decltype(in)::Matrix;
        const mb_integers given = mb_integers_of(Address{pivots}, mb_strided(n, count));
        in.getrs(steps, magma_trans_const(trans), packed<Matrix>(A, n, n, count),
                 info ? mb_pivots_from_zero(steps, n, given, Address{info}) : given,
                 packed<Matrix>(B, n, nrhs, count));
    });
}

// Where gesv also writes A's own pivots, and its determinants' signs, logarithms and values.
using Extras = std::array<uintptr_t, 4>;

// The arguments of lu/zgesv.h, in any precision.
struct Systems {
    char uplo, trans;
    Size n, nrhs, count;
    uintptr_t A, factors, integers, B, info;
    bool is_row_major, is_factored, inverts;
    Extras extras;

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
        args.pivots = Address{s.extras[0]};
        args.determinants = {Address{s.extras[1]}, Address{s.extras[2]}, Address{s.extras[3]}};
        run_entry("gesv", solve, args, queue);
    }

    void run(const Queue &queue, int dtype) const
    {
        call(ENTRIES(Systems, gesv, gesv), dtype, *this, queue);
    }
};

// By LU if `uplo` is F. `factors`, `integers` and the extras may each be 0.
inline void gesv(const Queue &queue, int dtype, char uplo, char trans, Size n, Size nrhs,
                 uintptr_t A, bool is_row_major, uintptr_t factors, uintptr_t integers, uintptr_t B,
                 bool inverts, uintptr_t info, Extras extras, Size count)
{
    Systems{uplo,     trans, n,    nrhs,         count, A,       factors,
            integers, B,     info, is_row_major, false, inverts, extras}
        .run(queue, dtype);
}

// With what gesv has left in those two.
inline void gesv_again(const Queue &queue, int dtype, char uplo, char trans, Size n, Size nrhs,
                       uintptr_t factors, uintptr_t integers, uintptr_t B, Size count)
{
    Systems{uplo, trans, n, nrhs, count, 0, factors, integers, B, 0, false, true, false, {}}.run(
        queue, dtype);
}
