/* What the testers of the generalized eigenproblem share.
 * @precisions normal z -> s d c */
#pragma once

#include "driver/solver.h"
#include "reference/generalized.h"
#include "zheevd_case.h"

#define MATRICES(INT)                                                                              \
    PTR(EIGEN_A), (INT)c->operands[EIGEN_A].ld, hegvd_b(c)->ptr, (INT)hegvd_b(c)->ld

/* For cuSOLVER. */
#define SOLVER_PROBLEM (cusolverEigType_t) c->itype, SOLVER_JOBZ(c)
#define SOLVER_B solver_type(hegvd_b(c)), hegvd_b(c)->ptr, hegvd_b(c)->ld
#define SOLVER_PENCIL SOLVER_UPLO, c->n, SOLVER_MATRIX(c, EIGEN_A), SOLVER_B
#define SOLVER_VALUES SOLVER_VECTOR(c, HEEVD_W), SOLVER_TYPE(c, EIGEN_A)

static inline magma_int_t call_hegvd(const test_case *c)
{
    if (c->is_stack)
        return magmablas_zhegvd_batched_strided(c->itype, c->jobz, c->uplo, c->n, STRIDED(EIGEN_A),
                                                hegvd_b(c)->ptr, hegvd_b(c)->ld, hegvd_b(c)->stride,
                                                PTR(HEEVD_W), STRIDE(HEEVD_W), PTR(EIGEN_INFO),
                                                c->members, c->queue);
    return magmablas_zhegvd(c->itype, c->jobz, c->uplo, c->n, MATRICES(magma_int_t), PTR(HEEVD_W),
                            PTR(EIGEN_INFO), c->queue);
}

static inline double generalized_error(const test_case *c)
{
    return hegvd_error(c, call_hegvd);
}

#define GENERALIZED_DESCRIPTION                                                                    \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .dimensions = 1, .has_jobz = true,                   \
    .default_version = 1, .rereads = true, .refills = true, .prepare = prepare,                    \
    .error = generalized_error, .edges = "70", .paths = "7 77 300", .short_paths = "7 45",         \
    .brief = "9 35 3 7 5 21 4", .tunings = "stages=1:2:0", .only_these_matrices = true,            \
    .second_method = "stages=2", .small_method = "jacobi_count=0", .random_limit = 80
