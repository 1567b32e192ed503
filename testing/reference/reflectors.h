/* Householder reflectors: inputs that are real ones, and the errors of routines that make or apply
 * them. Errors in norm are divided by a growth factor. */
#pragma once

#include "driver/case.h"

/* How rounding errors in long sums grow. */
static inline double growth(int64_t order)
{
    return 1 + sqrt((double)order) / 8;
}

/* The same for hetrd, whose sums are taken in trees. What grows is the number of updates that each
 * element is rounded in. */
static inline double hetrd_growth(int64_t n)
{
    return 1 + sqrt((double)n) / 40;
}

/* Appends a rows x cols operand that holds reflectors. */
void add_reflectors(test_case *c, const char *name, element_type type, int64_t rows, int64_t cols,
                    reflector_layout layout, unsigned use);
/* Where hetrd leaves them. */
static inline reflector_layout tridiagonal_layout(magma_uplo_t uplo, int64_t n)
{
    return (reflector_layout){uplo == MagmaLower ? MagmaForward : MagmaBackward, MagmaColumnwise, n,
                              .shift = 1};
}
/* Appends "tau", with values that make V's reflectors unitary; V may also be one plain vector.
 * Every seventh is 0, and all are for triangular data, as its factorization would give. */
void add_taus(test_case *c, const operand *V);

/* C = H C or C H, by element, relative to the sum of the sizes of its terms. With `step_of_qr`, tau
 * is conjugated and v[0] is 1. */
double larf_error(magma_side_t side, bool step_of_qr, const operand *v, const operand *tau,
                  const operand *C);
/* beta, tau and v against their formulas, each relative to its own size. */
double larfg_error(const operand *alpha, const operand *x, const operand *tau);
/* I - V T V^H against the reflectors one by one. */
double larft_error(const operand *V, const operand *tau, const operand *T);
double larfb_error(const test_case *c, const operand *V, const operand *T, const operand *C);
/* The worst of the residual, with each column relative to its own norm; Q's orthogonality, as a
 * whole and by reflector; and any departure from LAPACK's signs. */
double geqrf_error(const operand *A, const operand *tau);
/* Also for unmtr. */
double unmqr_error(const test_case *c, const operand *A, const operand *tau, const operand *C);
/* The columns against the reflectors, and their orthogonality. */
double ungqr_error(const operand *A, const operand *tau);
/* The worst of A Q - Q T, relative to A's norm, and Q's errors as for geqrf. A must hold T too.
 */
double hetrd_error(const operand *A, const operand *d, const operand *e, const operand *tau);
/* Copies the fetched d and e into the fetched A. */
void hetrd_reconcile(const operand *A, const operand *d, const operand *e);
