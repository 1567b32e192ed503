/* A positive definite system that exists only in tiles. Every rank calls these. */
#pragma once

#include "tile/tester.h"

typedef struct {
    const tile_run *run;
    test_case c; /* its first operand gives A's elements, and has no memory */
    tiled_case tiles;
    int minor;    /* if not 0, this diagonal element, from 1, and the last are replaced */
    double pivot; /* by this */
} definite_system;

/* Makes the case's triangle of A, which is not filled yet, and a vector B. */
definite_system definite_open(const tile_run *run, test_case c, int64_t n);
void definite_fill(definite_system *s);
/* Solves for a known vector with the factor in A, and judges the result on every rank. */
verdict definite_inspect(definite_system *s);
