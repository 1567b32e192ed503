/* Matrix products by plain loops in long double. */
#pragma once

#include "driver/case.h"

/* The largest error in C = alpha op(A) op(B) + beta C, relative to the sum of the sizes of the
 * terms. A large product is checked on random sums of its columns. */
double matmul_error(const test_case *c, const operand *A, const operand *B, const operand *C);
