/* What the testers of the QR factorization share.
 * @precisions normal z -> s d c */
#pragma once

#include "driver/solver.h"
#include "reference/triangular.h"
#include "zreflector_case.h"

enum { A, TAU, INFO };

#define PEER_ARGUMENTS (int)c->m, (int)c->n, MATRIX32(A)

static void prepare(test_case *c)
{
    add_matrix(c, "A", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    add_vector(c, "tau", element, mb_min(c->m, c->n), 1, WRITTEN);
    c->operands[A].leeway = c->operands[TAU].leeway = growth(c->m);
    if (c->is_stack && c->version == 4)
        add_info(c);
    add_lapack_work(c, c->n);
    SOLVER_PREPARE(c, element,
                   cusolverDnZgeqrf_bufferSize(solver_handle(c), PEER_ARGUMENTS, &lwork));
    const double k = (double)mb_min(c->m, c->n), longer = (double)mb_max(c->m, c->n);
    set_cost(c, k * k * (longer - k / 3), 2 * k * longer);
}

static double factor_error(const test_case *c)
{
    return worse(c->is_stack && c->version == 4 ? info_error(&c->operands[INFO], 0) : 0,
                 geqrf_error(&c->operands[A], &c->operands[TAU]));
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZgeqrf(solver_handle(c), PEER_ARGUMENTS, PTR(TAU), SOLVER_WORK(c)));
}

static void batched(const test_case *c)
{
    CUBLAS_PEER(c,
                cublasZgeqrfBatched(magma_queue_get_cublas_handle(c->queue), (int)c->m, (int)c->n,
                                    POINTED32(A), POINTERS(TAU), &(int){0}, (int)c->members));
}

static void openblas(const test_case *c)
{
    LAPACKE_zgeqrf_work(LAPACK_COL_MAJOR, PEER_ARGUMENTS, PTR(TAU), LAPACK_WORK);
}

#define FACTOR_DESCRIPTION                                                                         \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .dimensions = 2, .default_version = 1,               \
    .peers = {{"cuSOLVER", cusolver, CUBLAS},                                                      \
              {"cuBLAS batched", batched, BATCHED},                                                \
              {"OpenBLAS", openblas, OPENBLAS}},                                                   \
    .batched_columns = 512, .copy_limit = true, .refills = true, .prepare = prepare,               \
    .error = factor_error
