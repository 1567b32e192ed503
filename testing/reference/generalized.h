/* The generalized eigenproblem: its operands, and the errors of its results on a random vector. */
#pragma once

#include "reference/eigen.h"
#include "reference/triangular.h"

/* heevd's operands, and then a B that is near the identity in norm. */
void hegvd_prepare(test_case *c, element_type type, bool has_range);

static inline const operand *hegvd_b(const test_case *c)
{
    return &c->operands[HEEVD_MOUT + (c->operands[HEEVD_W].counter != 0)];
}

/* The worst of B's factor, the pairs' residual and their orthogonality. If not all pairs are there
 * to prove the values, these are compared with those of a checked call of `hegvd` for all. */
double hegvd_error(const test_case *c, magma_int_t (*hegvd)(const test_case *c));

double hegst_error(const test_case *c, const operand *A, const operand *B);
