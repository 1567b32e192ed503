/* Calling OpenBLAS, and writing the loops that it lacks. */
#pragma once

#include <cblas.h>
#include <limits.h>

#include "call.h"

/* The name is OpenBLAS's, whose integers may be wider. */
#ifndef OPENBLAS_VERSION
typedef int blasint;
#endif

/* CBLAS takes a real scalar by value and a complex one by address. */
#define MB_BLAS_SCALAR(a) _Generic((a), float : (a), double : (a), default : &(a))

/* CBLAS numbers its options as MAGMA does. */
static inline enum CBLAS_TRANSPOSE mb_blas_trans(magma_trans_t trans)
{
    return (enum CBLAS_TRANSPOSE)trans;
}

static inline enum CBLAS_UPLO mb_blas_uplo(magma_uplo_t uplo)
{
    return (enum CBLAS_UPLO)uplo;
}

static inline enum CBLAS_SIDE mb_blas_side(magma_side_t side)
{
    return (enum CBLAS_SIDE)side;
}

static inline enum CBLAS_DIAG mb_blas_diag(magma_diag_t diag)
{
    return (enum CBLAS_DIAG)diag;
}

/* Whether OpenBLAS's integers hold a size, leading dimension or increment. */
static inline bool mb_blas_holds(int64_t value)
{
    return sizeof(blasint) == sizeof(int64_t) || mb_abs(value) <= INT_MAX;
}

static inline bool mb_blas_holds_vector(int64_t n, int64_t inc)
{
    return mb_blas_holds(n) && mb_blas_holds(inc);
}

/* The longest vector with this increment that OpenBLAS can index. In places, it counts the real
 * numbers from one end to the other in its own integers. */
static inline int64_t mb_blas_reach(int64_t inc)
{
    return sizeof(blasint) < sizeof(int64_t) ? mb_max(1, INT_MAX / 2 / mb_max(1, mb_abs(inc)))
                                             : INT64_MAX;
}

/* Whether OpenBLAS can be called, given that the arguments `fit`. If they do not, the call fails.
 */
static inline bool mb_blas_takes(mb_call *call, bool fit)
{
    mb_note(call, fit ? MAGMA_SUCCESS : MAGMA_ERR_NOT_SUPPORTED);
    return !call->status;
}

/* Below this many elements, starting threads costs more than it saves. */
enum { MB_PARALLEL_ELEMENTS = 1 << 15 };
/* The same for a step between calls of OpenBLAS. OpenMP's threads spin for milliseconds after a
 * loop, which slows OpenBLAS's threads several times. */
enum { MB_PARALLEL_BESIDE_BLAS = 1 << 22 };

/* For a leaf that can be either. It is one of several steps if the call holds scratch memory. */
static inline int64_t mb_least_parallel(const mb_call *call)
{
    return call->level.bytes > 0 ? MB_PARALLEL_BESIDE_BLAS : MB_PARALLEL_ELEMENTS;
}

/* Runs a statement for each `index` below `count`. Unlike OpenMP's own `if`, it costs nothing where
 * threads are not worth it, which matters for the small matrices of a stack. */
#define MB_EACH(index, count, is_worth_threads, ...)                                               \
    do {                                                                                           \
        const int64_t each_end = (count);                                                          \
        if (is_worth_threads) {                                                                    \
            _Pragma("omp parallel for schedule(guided)") for (int64_t index = 0; index < each_end; \
                                                              index++) __VA_ARGS__;                \
        } else {                                                                                   \
            for (int64_t index = 0; index < each_end; index++)                                     \
                __VA_ARGS__;                                                                       \
        }                                                                                          \
    } while (0)

/* Compiles a function for several instruction sets, of which the loader picks the best. */
#if defined(__x86_64__) && !defined(__clang__)
#define MB_VECTORIZED __attribute__((target_clones("avx512f", "fma", "default")))
/* For vectors of 32 bytes, which gcc's avx512f would leave without fused multiply-adds. */
#define MB_VECTORIZED_32 __attribute__((target_clones("fma", "default")))
#else
#define MB_VECTORIZED
#define MB_VECTORIZED_32
#endif
/* For what such a function calls, which would otherwise get the plainest set. */
#define MB_ALWAYS_INLINE static inline __attribute__((always_inline))
