/* The factors of an indefinite matrix in LAPACK's storage, and the errors of routines that make
 * them or solve with them. An operand with a real diagonal is Hermitian, and another is symmetric.
 */
#pragma once

#include "reference/view.h"

/* Appends pivots that such factors could have, with blocks of both orders. */
void add_ldl_pivots(test_case *c, int64_t n);

/* Also infinite for pivots that LAPACK could not use, or the wrong info. */
double hetrf_error(const operand *A, const operand *pivots, const operand *info);
double hetrs_error(const operand *A, const operand *pivots, const operand *B);
