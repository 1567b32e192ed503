/* Eigenvalues judged by Sturm counts in long double, whose range holds any double's square. */
#pragma once

#include "reference/view.h"

/* A real symmetric tridiagonal matrix. squares[i] is the square of element (i, i - 1), or 0. */
typedef struct {
    int64_t n;
    long double *diagonal, *squares;
} tridiagonal;

/* From two vectors, times 2^exponent. */
tridiagonal tridiagonal_of(view d, view e, int exponent);
/* One with the eigenvalues of a Hermitian matrix, by reflectors in long double: cubic time. */
tridiagonal tridiagonal_reduce(const view *A);
void tridiagonal_free(tridiagonal T);
/* The longest row: at most the 2-norm, and at least 0.57 of it. */
long double tridiagonal_norm(tridiagonal T);

/* How far, relative to `scale`, T's eigenvalues must move so that the case's range of them is the
 * first `count` elements of w. It is rounded up by at most 30%, to between 1 and 4096 units of
 * rounding, and infinite beyond. */
double spectrum_error(const test_case *c, tridiagonal T, const operand *w, int64_t count,
                      long double scale);
