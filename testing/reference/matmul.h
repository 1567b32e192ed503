/* Matrix products by plain loops in long double. */
#pragma once

#include "reference/triangular.h"

/* The largest error in C = alpha op(A) op(B) + beta C, relative to the sum of the sizes of the
 * terms. A large product is checked on random sums of its columns. */
double matmul_error(const test_case *c, const operand *A, const operand *B, const operand *C);

/* The same in norm, on a random vector, for factors and a C that may be mirrored triangles. The
 * error is relative to the product of the factors' norms. */
double view_product_error(const test_case *c, const factored *A, magma_trans_t transa,
                          const factored *B, magma_trans_t transb, const operand *C);

/* That of syrk with the sizes m and n, or of herk if C has a real diagonal. */
double syrk_error(const test_case *c, const operand *A, const operand *C);
