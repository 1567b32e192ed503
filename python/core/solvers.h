// The solvers, on stacks whose column-major members follow each other without gaps. Python has
// allocated or checked the memory, and gives its address. `dtype` counts in the order s, d, c, z.
#pragma once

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

inline void ungqr(const Queue &queue, int dtype, Size m, Size n, Size k, uintptr_t A, uintptr_t tau,
                  Size count)
{
    call(STACKED(orgqr, ungqr), dtype, m, n, k, Address{A}, ld(m), area(m, n), Address{tau}, k,
         count, queue);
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
