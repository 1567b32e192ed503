/* ScaLAPACK's block-cyclic layout. Its rows and columns count from 1. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int type, context, m, n, mb, nb, first_row, first_column, ld;
} mb_descriptor;

/* The part of a matrix from (i, j) on. */
typedef struct {
    void *local;
    int i, j;
    const mb_descriptor *descriptor;
} mb_submatrix;

/* A grid's shape, and where this process is. */
typedef struct {
    int context, rows, columns, row, column;
} mb_place_in_grid;

/* How many of the matrix's first `count` rows this process has. */
static inline int64_t mb_local_rows(const mb_descriptor *d, mb_place_in_grid place, int64_t count)
{
    const int64_t cycle = (int64_t)d->mb * place.rows,
                  start = (int64_t)d->mb * ((place.row - d->first_row + place.rows) % place.rows),
                  rest = count % cycle - start;
    return count / cycle * d->mb + (rest < 0 ? 0 : rest < d->mb ? rest : d->mb);
}

/* Whether it has m x n elements, in this grid. */
static inline bool mb_submatrix_is_valid(mb_submatrix A, int m, int n, mb_place_in_grid place)
{
    const mb_descriptor *d = A.descriptor;
    return d->type == 1 && d->context == place.context && d->mb >= 1 && d->nb >= 1 &&
           d->first_row >= 0 && d->first_row < place.rows && d->first_column >= 0 &&
           d->first_column < place.columns && A.i >= 1 && A.j >= 1 &&
           (int64_t)A.i - 1 + m <= d->m && (int64_t)A.j - 1 + n <= d->n && d->ld >= 1 &&
           d->ld >= mb_local_rows(d, place, d->m);
}
