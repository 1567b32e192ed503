/* Triangular factors: inputs that are well conditioned, and the errors of routines that make them
 * or work with them. Each is a residual on a random vector, divided by growth() of the order. */
#pragma once

#include "reference/reflectors.h"
#include "reference/view.h"

/* These append a square operand. */
void add_definite(test_case *c, const char *name, element_type type, int64_t n, unsigned use);
/* A triangle, or with MagmaFull the two of LU. The diagonal is near 1, and the rest of each row has
 * a smaller norm. */
void add_factors(test_case *c, const char *name, element_type type, int64_t n, magma_uplo_t part,
                 unsigned use);
/* These append integers. */
void add_random_pivots(test_case *c, int64_t n);
void add_info(test_case *c);

/* A square matrix as a product of up to two views, after swaps of rows. */
typedef struct {
    const operand *pivots; /* or NULL */
    int count;
    view factors[2];
    bool adjoint[2];
} factored;

factored as_triangle(view A, magma_diag_t diag);
/* L L^H or U^H U */
factored as_cholesky(view A);
/* P L U. The pivots are results if A is. */
factored as_lu(view A, const operand *pivots);
/* op(A) x, for the three of BLAS. */
vector factored_times(const factored *A, magma_trans_t trans, vector x);
/* The product of the factors' typical column norms. */
long double factored_size(const factored *A);

/* Infinite unless the fetched integer is this one. */
double info_error(const operand *info, int64_t expected);
/* Also infinite for a pivot that is out of range or not the largest, or the wrong info. */
double getrf_error(const operand *A, const operand *pivots, const operand *info);
/* Also infinite for a diagonal that is not positive. */
double potrf_error(const operand *A);
/* In op(A) X = alpha B, or X op(A) = alpha B, where X has replaced B. */
double solution_error(const factored *A, magma_side_t side, magma_trans_t trans, wide alpha,
                      const operand *B);
/* In X = alpha op(A) B, or alpha B op(A), likewise. */
double multiply_error(const factored *A, magma_side_t side, magma_trans_t trans, wide alpha,
                      const operand *B);
/* In X A = I. */
double inverse_error(const factored *X, const factored *A);

/* One view as it is. */
static inline factored as_matrix(view A)
{
    return (factored){.count = 1, .factors = {A}};
}

/* The whole matrix of a result's triangle. */
static inline view mirrored_result(const operand *op)
{
    view A = result_view(op);
    A.mirrored = true;
    return A;
}
