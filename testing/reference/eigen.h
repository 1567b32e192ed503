/* The operands of the eigensolvers, and the errors of their results. */
#pragma once

#include "reference/eigenpairs.h"

/* The operands of a case, in order. stedc's A is its diagonal. Only heevdx has MOUT, and stedc has
 * Z only for vectors. */
enum { EIGEN_A, EIGEN_INFO, HEEVD_W, HEEVD_MOUT, STEDC_E = HEEVD_W, STEDC_Z };

/* A range that the case leaves open is drawn from its seed. */
void heevd_prepare(test_case *c, element_type type, bool has_range);
/* The matrix is the two middle bands of the one that heevd would get. */
void stedc_prepare(test_case *c, element_type type);

/* For a tester's `matrices`. */
#define EIGEN_MATRICES                                                                             \
    "zero identity diagonal tridiagonal wilkinson graded clustered repeated geometric rank1 "      \
    "lowrank rank3 zeros tiny subnormal huge largest nan"

/* What a call has left in the fetched operands. */
eigenpairs eigen_results(const test_case *c);

/* The library's hetrd on the operands A, d, e and tau of a case. */
typedef magma_int_t hetrd_call(const test_case *c);

/* The worst of the pairs' errors, and of the values' distance from the matrix's own unless all
 * pairs are there to prove them. Errors are relative to the matrix's 2-norm, and divided by
 * growth(n). A wrong info, count or order is an infinite error, and so is a result that is not NaN
 * for a matrix that is not finite.
 *
 * Sturm counts need a tridiagonal matrix. Past order 100 that comes from `hetrd`, and its distance
 * from A is then part of the error. */
double eigen_error(const test_case *c, hetrd_call *hetrd);
