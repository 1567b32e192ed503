/* Residual and orthogonality of eigenvectors, column by column, in long double. */
#pragma once

#include "reference/view.h"

typedef struct {
    const operand *A;     /* a Hermitian matrix's triangle, or a tridiagonal one's diagonal */
    const operand *e;     /* that diagonal's neighbour, or NULL */
    const operand *w, *Z; /* the results; Z is NULL for values alone */
    int64_t count;        /* of them */
} eigenpairs;

/* Each is the largest over the columns z = Z e of Z. */
typedef struct {
    double residual;      /* |A z - w z| / norm */
    double orthogonality; /* |Z^H z - e| */
} pair_errors;

/* `every_column` is as in columns.h. */
pair_errors eigenpair_errors(eigenpairs p, long double norm, bool every_column);

/* The largest size of a value, but no less than the smallest normal number. */
long double largest_value(eigenpairs p);
