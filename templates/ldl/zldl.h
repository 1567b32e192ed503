/* Indefinite systems: A = L D L^H, or L D L^T for a complex symmetric A, in LAPACK's storage. Each
 * entry takes any views, and checks nothing.
 *
 * An upper triangle is a lower one with its rows and columns in reverse order. Comments speak
 * of that lower one.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

typedef struct {
    magma_uplo_t uplo;
    bool hermitian;
    mb_zmatrix A;
    mb_integers pivots;
} mb_zldl;

MAGMA_EXTERN void mb_zhetrf(mb_call *call, mb_zldl f, magma_int_t *info);
MAGMA_EXTERN void mb_zhetrs(mb_call *call, mb_zldl f, mb_zmatrix B);
/* Three counts for each member. */
MAGMA_EXTERN void mb_zinertia(mb_call *call, mb_zldl f, int *counts);

/* For a matrix that is yet to be factored. It is zero outside its triangle, and is overwritten. */
typedef struct {
    magma_uplo_t uplo;
    bool hermitian;
    mb_zmatrix A, L, D;
    int *rows, *counts;
    magma_int_t *info;
} mb_zldl_args;
/* Sets all of L and D, so that A = L D L^H without any swaps. L's n `rows`, from 0, make a
 * triangle. */
MAGMA_EXTERN void mb_zldl_explicitly(mb_call *call, const mb_zldl_args *args);
/* Sets the counts, at any scale, and an info of 1 where A is not finite. */
MAGMA_EXTERN void mb_zldl_inertia(mb_call *call, const mb_zldl_args *args);

/* The public forms, with their checks. Those for one matrix have no strides and no count. */
MAGMA_EXTERN magma_int_t mb_zhetrf_checked(mb_zldl f, magma_int_t *info, bool is_stack,
                                           magma_queue_t queue);
MAGMA_EXTERN magma_int_t mb_zhetrs_checked(mb_zldl f, mb_zmatrix B, bool is_stack,
                                           magma_queue_t queue);

static inline mb_zldl mb_zldl_of(magma_uplo_t uplo, bool hermitian, mb_zmatrix A,
                                 const magma_int_t *pivots, int64_t stride)
{
    const mb_zldl f = {uplo, hermitian, A,
                       mb_integers_of(pivots, mb_strided(stride, A.stack.count))};
    return f;
}

static inline mb_zldl mb_zldl_chunk(mb_zldl f, mb_chunk chunk)
{
    f.A = mb_zmatrix_chunk(f.A, chunk);
    f.pivots = mb_integers_chunk(f.pivots, chunk);
    return f;
}

/* Where index i of n is stored, and the other way round. */
MAGMA_INLINE int64_t mb_zldl_stored(magma_uplo_t uplo, int64_t n, int64_t i)
{
    return uplo == MagmaLower ? i : n - 1 - i;
}

/* `count` rows of X from `first` on. */
MAGMA_INLINE mb_zmatrix mb_zldl_rows(magma_uplo_t uplo, mb_zmatrix X, int64_t first, int64_t count)
{
    return mb_zmatrix_lines(X, true, uplo == MagmaLower ? first : X.m - first - count, count);
}

/* All of a square matrix from row and column k on. */
MAGMA_INLINE mb_zmatrix mb_zldl_from(magma_uplo_t uplo, mb_zmatrix A, int64_t k)
{
    const int64_t first = uplo == MagmaLower ? k : 0;
    return mb_zmatrix_block(A, first, first, A.n - k, A.n - k);
}

/* Element (i, j) of a single matrix. */
MAGMA_INLINE mb_zelement *mb_zldl_at(magma_uplo_t uplo, const mb_zmatrix *X, int64_t i, int64_t j)
{
    return X->data + mb_zldl_stored(uplo, X->m, i) + mb_zldl_stored(uplo, X->n, j) * X->ld;
}

/* The leaves, for n > 0. */

/* The next pivot can be anywhere, so a panel brings a column up to date only when it looks at it.
 * It keeps its columns of L, and those of W = L D. The rest of A then loses L W^H. For MB_PLAN. */
typedef void mb_zhetrf_t(mb_call *call, const mb_zldl *f, magma_int_t *info);
MAGMA_EXTERN mb_zhetrf_t mb_zhetrf_cuda;
MAGMA_EXTERN mb_zhetrf_t mb_zhetrf_host;

typedef void mb_zinertia_t(mb_call *call, const mb_zldl *f, int *counts);
MAGMA_EXTERN mb_zinertia_t mb_zinertia_cuda;
MAGMA_EXTERN mb_zinertia_t mb_zinertia_host;

/* Which of the three counts column k adds to, or 3 for NaN. A block of order 2 has one eigenvalue
 * of each sign, so its columns are counted apart, as 4. */
#define MB_INERTIA_KINDS 5
MAGMA_INLINE int mb_zinertia_kind(const mb_zldl *f, int64_t member, int64_t k)
{
    const magma_zreal_t d = MAGMA_Z_REAL(mb_zmatrix_member(f->A, member)[k + k * f->A.ld]);
    return mb_integers_member(f->pivots, member)[k] < 0 ? 4
           : d > 0                                      ? 0
           : d < 0                                      ? 1
           : d == 0                                     ? 2
                                                        : 3;
}

MAGMA_INLINE void mb_zinertia_store(const int *of_kinds, int *counts)
{
    for (int i = 0; i < 3; i++)
        counts[i] = of_kinds[i] + (i < 2 ? of_kinds[4] / 2 : 0);
}
