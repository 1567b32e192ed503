/* Solving a distributed problem on the first process of its grid, the *root*. The root works on
 * copies, so whatever fails, ScaLAPACK can still be given the program's arrays. */
#pragma once

#include "layers/core.h"
#include "layers/routine.h"
#include "layers/scalapack/submatrix.h"

enum { MB_MOST_GATHERED = 2 };

/* A matrix that the root has whole. */
typedef struct {
    int m, n;
    mb_submatrix from, to; /* `to` may be left out */
    void *whole;
} mb_gathered;

typedef struct mb_problem {
    mb_size size;
    bool is_valid; /* as far as the arguments go that are not matrices */
    size_t element_bytes;
    const char *redistribute; /* the name of the precision's gemr2d */
    mb_gathered matrices[MB_MOST_GATHERED];
    /* On the root, this calls a driver. Unless it returns 0, the call is passed on. It may
     * lower `columns`, the number of the first matrix's that go back. */
    magma_int_t (*solve)(struct mb_problem *problem);
    const void *arguments;
    /* If it has a size, which is a multiple of an int's: a result for every process to free. */
    void *vector;
    size_t vector_bytes;
    int columns;
    mb_place_in_grid place;
} mb_problem;

/* The same on all processes of the first matrix's grid. Unless the call must be passed on, it has
 * then scattered the matrices, and set *info and the problem's last members. */
bool mb_grid_solves(mb_routine *routine, mb_next next, mb_problem *problem, int *info);
