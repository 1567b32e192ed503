/* A grid of the BLACS, and block-cyclic matrices on it. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "elements.h"

void Cblacs_pinfo(int *rank, int *count);
void Cblacs_get(int context, int what, int *value);
void Cblacs_gridmap(int *context, int *ranks, int ld, int rows, int columns);
void Cblacs_gridinfo(int context, int *rows, int *columns, int *row, int *column);
void Cblacs_barrier(int context, const char *scope);
void Cdgamx2d(int context, const char *scope, const char *topology, int m, int n, double *A,
              int lda, int *rows, int *columns, int ld, int to_row, int to_column);
void Cblacs_exit(int goes_on);
/* Every argument by address, and then the lengths of the strings. */
void pdsyevd_(), pzheev_(), pzheevd_(), pzheevx_(), pzhegvx_(), pzgetrf_(), pzpotrf_(), pzpotrs_(),
    pdpotrf_();

#define INT(value) (&(int){value})
#define REAL(value) (&(double){value})
#define LENGTHS (size_t)1, (size_t)1, (size_t)1

/* The index is 0 for rows and 1 for columns. */
typedef struct {
    int context, size[2], place[2];
} grid;

typedef struct {
    int type, context, size[2], block[2], first[2], ld;
} descriptor;

/* The routines get its square part of order n from `start` on, which counts from 1. */
typedef struct {
    grid on;
    descriptor d;
    int n, start[2], local_size[2];
    bool is_complex;
    double *local;
} distributed;

#define ARGUMENTS(A) (A).local, &(A).start[0], &(A).start[1], &(A).d

static inline void *zeros(size_t count, size_t bytes)
{
    void *memory = calloc(count + 1, bytes);
    if (!memory) {
        perror("calloc");
        exit(1);
    }
    return memory;
}

/* All ranks call this. Those from `first` on form the grid, and the others get no rows. */
static inline grid grid_of(int rows, int columns, int first)
{
    grid g = {0};
    int *ranks = zeros((size_t)rows * columns, sizeof *ranks);
    for (int i = 0; i < rows * columns; i++)
        ranks[i] = first + i;
    Cblacs_get(-1, 0, &g.context);
    Cblacs_gridmap(&g.context, ranks, rows, rows, columns);
    free(ranks);
    if (g.context >= 0)
        Cblacs_gridinfo(g.context, &g.size[0], &g.size[1], &g.place[0], &g.place[1]);
    return g;
}

/* The row or column of the square part, from 0 on, that this process has at `local`. */
static inline int index_in_part(const distributed *A, int axis, int local)
{
    const int block = A->d.block[axis], count = A->on.size[axis],
              distance = (A->on.place[axis] - A->d.first[axis] + count) % count;
    return (local / block * count + distance) * block + local % block - (A->start[axis] - 1);
}

static inline bool is_in_part(const distributed *A, int i, int j)
{
    return i >= 0 && j >= 0 && i < A->n && j < A->n;
}

/* What the matrix holds around its square part. */
enum { MARGIN = 77 };

/* Completes A, of which the grid, n, start, block, first and is_complex are given. */
static inline distributed filled(distributed A, int seed, bool is_hermitian)
{
    for (int axis = 0; axis < 2; axis++) {
        A.d.size[axis] = A.n + 2 * (A.start[axis] - 1);
        A.local_size[axis] = 0;
        while (index_in_part(&A, axis, A.local_size[axis]) + A.start[axis] <= A.d.size[axis])
            A.local_size[axis]++;
    }
    A.d.type = 1;
    A.d.context = A.on.context;
    A.d.ld = A.local_size[0] + 1;
    A.local = zeros((size_t)A.d.ld * A.local_size[1], sizeof(double) << A.is_complex);
    for (int column = 0; column < A.local_size[1]; column++)
        for (int row = 0; row < A.local_size[0]; row++) {
            const int i = index_in_part(&A, 0, row), j = index_in_part(&A, 1, column);
            const double complex x =
                is_in_part(&A, i, j) ? element_at(seed, is_hermitian, A.n, i, j) : MARGIN;
            double *place = A.local + ((row + (size_t)column * A.d.ld) << A.is_complex);
            place[0] = creal(x);
            if (A.is_complex)
                place[1] = cimag(x);
        }
    return A;
}
