/* The steps of hetrs that are not products. Each is work on independent items, written once for
 * both back ends.
 * @precisions normal z -> s d c */
#pragma once

#include "ldl/zldl_pivot.h"

/* What a column's pivot means. Before the column, two rows change places. */
typedef struct {
    int from, to;
    int order; /* of the block that starts here, or 0 for a second column, or -1 for a bad pivot */
} mb_zhetrs_column;

typedef enum {
    MB_LDL_DECODE, /* for each column of A */
    MB_LDL_GATHER, /* for each row of P */
    MB_LDL_SWAP,   /* for each column of B */
    MB_LDL_UNSWAP,
    MB_LDL_DIVIDE, /* for each element of B */
    MB_LDL_EXPAND  /* for each row of mb_zldl_explicitly's L in P, and D in B */
} mb_zhetrs_step;

typedef struct {
    mb_zldl f;
    mb_zmatrix B;
    mb_zhetrs_column *columns;
    /* A panel of L from row and column `first` on, with all of its own swaps. It is then a plain
     * trapezoid with a unit diagonal. */
    int64_t first;
    mb_zmatrix P;
    int *rows;
} mb_zhetrs_state;

typedef void mb_zhetrs_items_t(mb_call *call, const mb_zhetrs_state *s, mb_zhetrs_step step,
                               int64_t count);
MAGMA_EXTERN mb_zhetrs_items_t mb_zhetrs_items_cuda;
MAGMA_EXTERN mb_zhetrs_items_t mb_zhetrs_items_host;

MAGMA_INLINE mb_zhetrs_column mb_zhetrs_decode(const mb_zldl *f, int64_t member, int k)
{
    const magma_int_t *pivots = mb_integers_member(f->pivots, member);
    const int64_t n = f->A.n, pivot = pivots[mb_zldl_stored(f->uplo, n, k)];
    /* The two of a block are equal, and so may those of the blocks before it be. */
    int equal = 0;
    while (pivot < 0 && equal < k && pivots[mb_zldl_stored(f->uplo, n, k - equal - 1)] == pivot)
        equal++;
    const int order = pivot > 0 ? 1 : equal % 2 ? 0 : 2, from = k + order - 1;
    mb_zhetrs_column c = {k, k, order == 0 ? 0 : -1};
    if (order > 0 && pivot != 0 && pivot >= -n && pivot <= n && from < n &&
        pivots[mb_zldl_stored(f->uplo, n, from)] == pivot) {
        const mb_zhetrs_column sound = {from, (int)mb_zldl_stored(f->uplo, n, mb_abs(pivot) - 1),
                                        order};
        c = sound.to >= from ? sound : c;
    }
    return c;
}

MAGMA_INLINE int64_t mb_zhetrs_swapped(mb_zhetrs_column c, int64_t row)
{
    return row == c.from ? c.to : row == c.to ? c.from : row;
}

/* Row i of the triangle, which becomes row `target` of P. */
MAGMA_INLINE void mb_zhetrs_gather(const mb_zhetrs_state *s, int64_t member,
                                   const mb_zhetrs_column *columns, int64_t i, int64_t target)
{
    const magma_uplo_t uplo = s->f.uplo;
    const mb_zmatrix A = mb_zmatrix_alone(s->f.A, member), P = mb_zmatrix_alone(s->P, member);
    int64_t row = s->first + i;
    for (int64_t j = P.n - 1; j >= 0; j--) {
        const mb_zhetrs_column c = columns[s->first + j];
        *mb_zldl_at(uplo, &P, target, j) =
            row > c.from ? *mb_zldl_at(uplo, &A, row, s->first + j) : MAGMA_Z_ZERO;
        row = mb_zhetrs_swapped(c, row);
    }
}

MAGMA_INLINE void mb_zhetrs_expand(const mb_zhetrs_state *s, int64_t member,
                                   const mb_zhetrs_column *columns, int64_t i)
{
    const magma_uplo_t uplo = s->f.uplo;
    const mb_zmatrix A = mb_zmatrix_alone(s->f.A, member), L = mb_zmatrix_alone(s->P, member),
                     D = mb_zmatrix_alone(s->B, member);
    int64_t row = i;
    for (int64_t j = i; j >= 0; j--)
        row = mb_zhetrs_swapped(columns[j], row);
    s->rows[member * A.n + mb_zldl_stored(uplo, A.n, i)] = (int)mb_zldl_stored(uplo, A.n, row);
    mb_zhetrs_gather(s, member, columns, i, row);
    *mb_zldl_at(uplo, &L, row, i) = MAGMA_Z_ONE;
    *mb_zldl_at(uplo, &D, i, i) = *mb_zldl_at(uplo, &A, i, i);
    if (columns[i].order == 2) {
        *mb_zldl_at(uplo, &D, i + 1, i) = *mb_zldl_at(uplo, &A, i + 1, i);
        *mb_zldl_at(uplo, &D, i, i + 1) =
            mb_zldl_mirrored(s->f.hermitian, *mb_zldl_at(uplo, &A, i + 1, i));
    }
}

MAGMA_INLINE void mb_zhetrs_swap(const mb_zhetrs_state *s, const mb_zhetrs_column *columns,
                                 bool is_back, const mb_zmatrix *B, int64_t j)
{
    for (int64_t l = 0; l < s->P.n; l++) {
        const mb_zhetrs_column c = columns[s->first + (is_back ? s->P.n - 1 - l : l)];
        if (c.from == c.to)
            continue;
        mb_zelement *const x = mb_zldl_at(s->f.uplo, B, c.from, j), *const y = mb_zldl_at(
                                                                        s->f.uplo, B, c.to, j);
        const magmaDoubleComplex kept = *x;
        *x = *y;
        *y = kept;
    }
}

/* Column j's rows of the block at k. */
MAGMA_INLINE void mb_zhetrs_divide(const mb_zldl *f, const mb_zmatrix *A, int order, int64_t k,
                                   const mb_zmatrix *B, int64_t j)
{
    const magmaDoubleComplex a = mb_zldl_diagonal(f->hermitian, *mb_zldl_at(f->uplo, A, k, k));
    mb_zelement *const b = mb_zldl_at(f->uplo, B, k, j);
    if (order == 2) {
        mb_zelement *const next = mb_zldl_at(f->uplo, B, k + 1, j);
        const magmaDoubleComplex below = *mb_zldl_at(f->uplo, A, k + 1, k);
        const mb_zldl_block d =
            mb_zldl_block_of(a, mb_zldl_mirrored(f->hermitian, below), below,
                             mb_zldl_diagonal(f->hermitian, *mb_zldl_at(f->uplo, A, k + 1, k + 1)));
        magmaDoubleComplex x[2] = {*b, *next};
        mb_zldl_divide(&d, x);
        *b = x[0];
        *next = x[1];
    } else if (order != 0) {
        *b = mb_zdivisor_apply(*b, mb_zdivisor_exact(order == 1 ? a : MAGMA_Z_ZERO));
    }
}

MAGMA_INLINE void mb_zhetrs_item(const mb_zhetrs_state *s, mb_zhetrs_step step, int64_t member,
                                 int64_t item)
{
    const mb_zmatrix A = mb_zmatrix_alone(s->f.A, member), B = mb_zmatrix_alone(s->B, member);
    mb_zhetrs_column *const columns = s->columns + member * A.n;
    if (step == MB_LDL_DECODE)
        columns[item] = mb_zhetrs_decode(&s->f, member, (int)item);
    else if (step == MB_LDL_GATHER)
        mb_zhetrs_gather(s, member, columns, item, item);
    else if (step == MB_LDL_EXPAND)
        mb_zhetrs_expand(s, member, columns, item);
    else if (step == MB_LDL_DIVIDE)
        mb_zhetrs_divide(&s->f, &A, columns[item % A.n].order, item % A.n, &B, item / A.n);
    else
        mb_zhetrs_swap(s, columns, step == MB_LDL_UNSWAP, &B, item);
}
