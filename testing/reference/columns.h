/* The worst column of a residual X Y - Z diag(w), in long double. */
#pragma once

#include "reference/view.h"

/* A matrix or its adjoint. With `e`, the view is the diagonal of a symmetric tridiagonal matrix,
 * and that its neighbour. */
typedef struct {
    view matrix;
    bool adjoint;
    const operand *e;
} factor;

static inline factor plain(view matrix)
{
    return (factor){.matrix = matrix};
}

static inline factor adjoint_of(factor X)
{
    X.adjoint = !X.adjoint;
    return X;
}

/* Its first columns. */
factor first_columns(factor X, int64_t count);
/* X times each of the `count` vectors that follow each other in x. */
vector factor_times(const factor *X, int64_t count, vector x);

/* The largest norm of a column. A Z or a w that is NULL is the identity, and w is a result. This
 * takes cubic time for `every_column`. Otherwise random vectors estimate every column's norm in
 * quadratic time, and the columns that look worst are computed. It ends with vectors_free. */
long double worst_column(factor X, factor Y, const factor *Z, const operand *w, bool every_column);

/* The same for X^H X - I. */
static inline double departure_from_orthonormal(factor X, bool every_column)
{
    return (double)worst_column(adjoint_of(X), X, NULL, NULL, every_column);
}
