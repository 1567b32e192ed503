/* The operands of the SVD and of the solvers that follow from it, and the errors of their results.
 */
#pragma once

#include "reference/eigenpairs.h"

/* The operands of a case, in order. Without vectors, gesvd has no U and VT. Only gelsd has a rank,
 * and gels has no s. */
enum {
    SVD_A,
    SVD_INFO,
    SVD_S,
    SVD_U,
    SVD_VT,
    POLAR_H = SVD_S,
    GELS_B = SVD_S,
    GELSD_S,
    GELSD_RANK
};

/* For a tester's `matrices`. */
#define SVD_MATRICES                                                                               \
    "zero identity diagonal tridiagonal triangular wilkinson graded clustered repeated geometric " \
    "dependent rank1 lowrank rank3 zeros tiny subnormal huge nan"

/* For this many values, and columns of U and rows of VT. */
void gesvd_prepare(test_case *c, element_type type, int64_t values, int64_t left, int64_t right);
void polar_prepare(test_case *c, element_type type);
/* There are c->k right-hand sides. */
void gels_prepare(test_case *c, element_type type, bool has_rank);

/* The library's gesvd, on a case from gesvd_prepare with min(m, n) of everything. Where results do
 * not prove themselves, they are compared with its, which are checked first. */
typedef magma_int_t gesvd_call(const test_case *c);

/* The worst of |A v - s u| and |A^H u - s v| over the largest value, and of U's and V's departure
 * from orthonormal. */
pair_errors singular_pair_errors(const test_case *c, bool every_column);

/* Errors in norm are relative to A's 2-norm, and divided by a growth factor. A wrong info or order
 * is an infinite error, and so is a result that is not NaN for a matrix that is not finite. */
double gesvd_error(const test_case *c, gesvd_call *gesvd);
double polar_error(const test_case *c, gesvd_call *gesvd);
/* The part of the residual that X could remove, and the part of X that A ignores. Each is relative
 * to what the condition number allows. */
double gels_error(const test_case *c, gesvd_call *gesvd, bool has_rank);
