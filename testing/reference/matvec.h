/* Matrix-vector products by plain loops in long double. */
#pragma once

#include "driver/case.h"

typedef struct {
    const operand *A; /* a triangle stands for the whole symmetric or Hermitian matrix */
    magma_trans_t trans;
    const operand *x;
    bool conjugate_x;
    const operand *y; /* before the call */
    const operand *z; /* after it, and often the same */
} matvec;

/* The largest error in an element of z = alpha op(A) x + beta y, relative to the sum of the sizes
 * of that element's terms. NaN if z has one. */
double matvec_error(const test_case *c, matvec product);
