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
    /* A copy of B, and the sum of |re| + |im| over each of its columns. */
    mb_zmatrix kept;
    magma_zreal_t *sizes;
} mb_zhetrs_state;

/* zhetrs_range.h, before the substitutions or after them. */
typedef void mb_zhetrs_range_t(mb_call *call, const mb_zhetrs_state *s, bool is_solved);
MAGMA_EXTERN mb_zhetrs_range_t mb_zhetrs_range_cuda;
MAGMA_EXTERN mb_zhetrs_range_t mb_zhetrs_range_host;

typedef void mb_zhetrs_items_t(mb_call *call, const mb_zhetrs_state *s, mb_zhetrs_step step,
                               int64_t count);
MAGMA_EXTERN mb_zhetrs_items_t mb_zhetrs_items_cuda;
MAGMA_EXTERN mb_zhetrs_items_t mb_zhetrs_items_host;

/* Does the panel's swaps in B, or undoes them. */
#define MB_LDL_SOLVE_PANEL 128
typedef void mb_zhetrs_swap_t(mb_call *call, const mb_zhetrs_state *s, bool is_back);
MAGMA_EXTERN mb_zhetrs_swap_t mb_zhetrs_swap_cuda;
MAGMA_EXTERN mb_zhetrs_swap_t mb_zhetrs_swap_host;

/* For MB_TRY_HOST: all that follows MB_LDL_DECODE, if B has too few columns to pay for panels. */
MAGMA_EXTERN bool mb_zhetrs_few_host(mb_call *call, const mb_zhetrs_state *s);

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
    /* Loads cannot pass stores, so they come in batches. */
    enum { BATCH = 8 };
    for (int64_t last = P.n - 1; last >= 0; last -= BATCH) {
        magmaDoubleComplex batch[BATCH];
        for (int b = 0; b < BATCH; b++) {
            const int64_t j = s->first + mb_max(last - b, 0);
            batch[b] = row > columns[j].from ? *mb_zldl_at(uplo, &A, row, j) : MAGMA_Z_ZERO;
            row = mb_zhetrs_swapped(columns[j], row);
        }
        for (int b = 0; b < BATCH; b++)
            if (b <= last)
                *mb_zldl_at(uplo, &P, target, last - b) = batch[b];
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

/* The rows of the block at k, in B's columns from `first` up to `end`. */
MAGMA_INLINE void mb_zhetrs_divide(const mb_zldl *f, const mb_zmatrix *A, int order, int64_t k,
                                   mb_zmatrix B, int64_t first, int64_t end)
{
    const magmaDoubleComplex a = mb_zldl_diagonal(f->hermitian, *mb_zldl_at(f->uplo, A, k, k));
    mb_zelement *const row = B.data + mb_zldl_stored(f->uplo, B.m, k);
    if (order == 2) {
        mb_zelement *const next = B.data + mb_zldl_stored(f->uplo, B.m, k + 1);
        const magmaDoubleComplex below = *mb_zldl_at(f->uplo, A, k + 1, k);
        const mb_zldl_block d =
            mb_zldl_block_of(a, mb_zldl_mirrored(f->hermitian, below), below,
                             mb_zldl_diagonal(f->hermitian, *mb_zldl_at(f->uplo, A, k + 1, k + 1)));
        for (int64_t j = first; j < end; j++) {
            magmaDoubleComplex x[2] = {row[j * B.ld], next[j * B.ld]};
            mb_zldl_divide(&d, x);
            row[j * B.ld] = x[0];
            next[j * B.ld] = x[1];
        }
    } else if (order != 0) {
        const mb_zdivisor d = mb_zdivisor_exact(order == 1 ? a : MAGMA_Z_ZERO);
        for (int64_t j = first; j < end; j++)
            row[j * B.ld] = mb_zdivisor_apply(row[j * B.ld], d);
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
    else
        mb_zhetrs_divide(&s->f, &A, columns[item % A.n].order, item % A.n, B, item / A.n,
                         item / A.n + 1);
}
