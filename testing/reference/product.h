/* The product Q of stored reflectors. */
#pragma once

#include "reference/view.h"

typedef struct {
    view V, tau;
} product;

/* Shifted reflectors have one column, the first or the last, that holds none. */
static inline int64_t first_reflector(reflector_layout layout)
{
    return layout.direct == MagmaBackward ? layout.shift : 0;
}

/* Q x or Q^H x, one reflector at a time. */
vector product_times(const product *Q, bool adjoint, vector x);
/* For the result of a factorization: Q's orthogonality, as a whole and by reflector, and any
 * departure from LAPACK's signs. */
double product_error(const product *Q);
