/* A view is a small value that names an array in the queue's memory, or a stack of them. It owns
 * nothing, and does not say whether the array may be written. Part of view.h.
 * @precisions normal z -> s d c */
#pragma once

#include "common/zelement.h"
#include "view.h"

typedef struct {
    mb_zelement *data;
    int64_t m, n, ld;
    mb_stack stack;
} mb_zmatrix;

/* Element i is data[i * inc], for an increment of either sign. */
typedef struct {
    mb_zelement *data;
    int64_t n, inc;
    mb_stack stack;
} mb_zvector;

static inline mb_zmatrix mb_zmatrix_of(const magmaDoubleComplex *data, int64_t m, int64_t n,
                                       int64_t ld)
{
    const mb_zmatrix A = {(magmaDoubleComplex *)data, m, n, ld, mb_single()};
    return A;
}

/* `data` is the lowest address, as in BLAS. */
static inline mb_zvector mb_zvector_of(const magmaDoubleComplex *data, int64_t n, int64_t inc)
{
    const mb_zvector x = {data ? (magmaDoubleComplex *)data + mb_origin(n, inc) : NULL, n, inc,
                          mb_single()};
    return x;
}

/* That address again. */
static inline mb_zelement *mb_zvector_lowest(mb_zvector x)
{
    return x.data ? x.data - mb_origin(x.n, x.inc) : NULL;
}

static inline mb_zmatrix mb_zmatrix_scratch(mb_call *call, int64_t m, int64_t n)
{
    const int64_t ld = mb_scratch_aligned(mb_max(1, m));
    return mb_zmatrix_of((magmaDoubleComplex *)mb_scratch(call, ld * n, sizeof(magmaDoubleComplex)),
                         m, n, ld);
}

static inline mb_zvector mb_zvector_scratch(mb_call *call, int64_t n)
{
    return mb_zvector_of((magmaDoubleComplex *)mb_scratch(call, n, sizeof(magmaDoubleComplex)), n,
                         1);
}

/* The m x n block at (i, j), of every member. */
MAGMA_INLINE mb_zmatrix mb_zmatrix_block(mb_zmatrix A, int64_t i, int64_t j, int64_t m, int64_t n)
{
    if (A.data)
        A.data += i + j * A.ld;
    A.stack.offset += i + j * A.ld;
    A.m = m;
    A.n = n;
    return A;
}

/* All from (i, j) on. */
MAGMA_INLINE mb_zmatrix mb_zmatrix_from(mb_zmatrix A, int64_t i, int64_t j)
{
    return mb_zmatrix_block(A, i, j, A.m - i, A.n - j);
}

MAGMA_INLINE mb_zmatrix mb_zmatrix_columns(mb_zmatrix A, int64_t j, int64_t n)
{
    return mb_zmatrix_block(A, 0, j, A.m, n);
}

/* `count` rows from `first` on, or else those columns. */
MAGMA_INLINE mb_zmatrix mb_zmatrix_lines(mb_zmatrix A, bool of_rows, int64_t first, int64_t count)
{
    return of_rows ? mb_zmatrix_block(A, first, 0, count, A.n)
                   : mb_zmatrix_columns(A, first, count);
}

/* `count` columns: every second one, from j on. */
MAGMA_INLINE mb_zmatrix mb_zmatrix_alternate_columns(mb_zmatrix A, int64_t j, int64_t count)
{
    A = mb_zmatrix_columns(A, j, count);
    A.ld *= 2;
    return A;
}

/* `count` blocks of this many rows, one below the other from row `top` on, as a stack. */
MAGMA_INLINE mb_zmatrix mb_zmatrix_row_blocks(mb_zmatrix A, int64_t top, int64_t rows,
                                              int64_t count)
{
    A = mb_zmatrix_block(A, top, 0, rows, A.n);
    A.stack.count = count;
    A.stack.stride = rows;
    return A;
}

/* The same for rows, or else for columns side by side. */
MAGMA_INLINE mb_zmatrix mb_zmatrix_blocks(mb_zmatrix A, bool of_rows, int64_t first, int64_t length,
                                          int64_t count)
{
    if (of_rows)
        return mb_zmatrix_row_blocks(A, first, length, count);
    A = mb_zmatrix_columns(A, first, length);
    A.stack.count = count;
    A.stack.stride = length * A.ld;
    return A;
}

/* The part of a square matrix's triangle that lies between its first k rows and columns and the
 * others: below the leading block, or to its right. */
MAGMA_INLINE mb_zmatrix mb_zmatrix_between(mb_zmatrix A, magma_uplo_t uplo, int64_t k)
{
    return uplo == MagmaLower ? mb_zmatrix_block(A, k, 0, A.m - k, k)
                              : mb_zmatrix_block(A, 0, k, k, A.n - k);
}

MAGMA_INLINE mb_zvector mb_zmatrix_column(mb_zmatrix A, int64_t j)
{
    A = mb_zmatrix_columns(A, j, 1);
    const mb_zvector x = {A.data, A.m, 1, A.stack};
    return x;
}

/* The n elements from i on. */
MAGMA_INLINE mb_zvector mb_zvector_part(mb_zvector x, int64_t i, int64_t n)
{
    if (x.data)
        x.data += i * x.inc;
    x.stack.offset += i * x.inc;
    x.n = n;
    return x;
}

/* Where member k starts. An array of pointers is in the queue's memory, so this is for leaves. */
MAGMA_INLINE mb_zelement *mb_zmatrix_member(mb_zmatrix A, int64_t k)
{
    return A.stack.pointers ? (magmaDoubleComplex *)A.stack.pointers[k] + A.stack.offset
                            : A.data + k * A.stack.stride;
}

MAGMA_INLINE mb_zelement *mb_zvector_member(mb_zvector x, int64_t k)
{
    const mb_zmatrix A = {x.data, 1, x.n, x.inc, x.stack};
    return mb_zmatrix_member(A, k);
}
