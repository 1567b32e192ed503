/* ScaLAPACK's LU and Cholesky.
 * @precisions normal z -> s d c */
#include "layers/scalapack/zlapack_problem.h"

static magma_int_t factor_by_lu(mb_problem *p)
{
    const mb_gathered *A = &p->matrices[0];
    return DRIVERS->getrf(A->m, A->n, A->whole, A->m, p->vector, MB_NO_INFO);
}

/* A process has the pivots of its own rows, as numbers of rows of the whole matrix. */
static void store_pivots(const mb_problem *p, int *ipiv)
{
    const mb_submatrix A = p->matrices[0].from;
    const magma_int_t *pivots = p->vector;
    for (int64_t k = 0; k < p->size.order; k++) {
        const int64_t local = mb_local_rows(A.descriptor, p->place, A.i - 1 + k);
        if (mb_local_rows(A.descriptor, p->place, A.i + k) > local)
            ipiv[local] = A.i - 1 + (int)pivots[k];
    }
}

void pzgetrf_(const int *m, const int *n, MATRIX_PARAMETERS(A), int *ipiv, int *info)
{
    MB_ROUTINE;
    mb_problem p = {PRECISION,
                    .size = mb_order(MB_SCALAPACK_FACTOR_N, mb_min(*m, *n)),
                    .is_valid = true,
                    .matrices = {{*m, *n, SUBMATRIX(A), .to = SUBMATRIX(A)}},
                    .solve = factor_by_lu,
                    .vector_bytes = (size_t)mb_min(*m, *n) * sizeof(magma_int_t)};
    if (!mb_grid_solves(&routine, next, &p, info)) {
        MB_PASS_ON(m, n, MATRIX_ARGUMENTS(A), ipiv, info);
        return;
    }
    store_pivots(&p, ipiv);
    free(p.vector);
}

static magma_uplo_t uplo_of(const mb_problem *p)
{
    return mb_uplo(*(const char *)p->arguments);
}

static magma_int_t factor_by_cholesky(mb_problem *p)
{
    const mb_gathered *A = &p->matrices[0];
    return DRIVERS->potrf(uplo_of(p), A->n, A->whole, A->n, MB_NO_INFO);
}

void pzpotrf_(const char *uplo, const int *n, MATRIX_PARAMETERS(A), int *info)
{
    MB_ROUTINE;
    mb_problem p = {PRECISION,
                    .size = mb_order(MB_SCALAPACK_FACTOR_N, *n),
                    .is_valid = mb_is_triangle(mb_uplo(*uplo)),
                    .matrices = {{*n, *n, SUBMATRIX(A), .to = SUBMATRIX(A)}},
                    .solve = factor_by_cholesky,
                    .arguments = uplo};
    if (!mb_grid_solves(&routine, next, &p, info))
        MB_PASS_ON(uplo, n, MATRIX_ARGUMENTS(A), info);
}

static magma_int_t solve_by_cholesky(mb_problem *p)
{
    return DRIVERS->potrs(uplo_of(p), mb_zlapack_whole(p, 0), mb_zlapack_whole(p, 1));
}

void pzpotrs_(const char *uplo, const int *n, const int *nrhs, MATRIX_PARAMETERS(A),
              MATRIX_PARAMETERS(B), int *info)
{
    MB_ROUTINE;
    mb_problem p = {
        PRECISION,
        .size = mb_order_and_sides(MB_SCALAPACK_FACTOR_N, *n, *nrhs),
        .is_valid = mb_is_triangle(mb_uplo(*uplo)),
        .matrices = {{*n, *n, .from = SUBMATRIX(A)}, {*n, *nrhs, SUBMATRIX(B), .to = SUBMATRIX(B)}},
        .solve = solve_by_cholesky,
        .arguments = uplo};
    if (!mb_grid_solves(&routine, next, &p, info))
        MB_PASS_ON(uplo, n, nrhs, MATRIX_ARGUMENTS(A), MATRIX_ARGUMENTS(B), info);
}
