/* The sizes are -n n,nrhs.
 * @precisions normal z -> s d c
 * @family cholesky */
#include "driver/solver.h"
#include "reference/triangular.h"
#include "zlapack_case.h"

enum { A, B };

#define PEER_ARGUMENTS (int)c->m, (int)c->n, MATRIX32(A), MATRIX32(B)

static void prepare(test_case *c)
{
    add_factors(c, "A", element, c->m, c->uplo, READ);
    add_matrix(c, "B", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    last_operand(c)->leeway = c->operands[A].leeway;
    SOLVER_PREPARE(c, element, CUSOLVER_STATUS_SUCCESS);
    const double n = (double)c->m, nrhs = (double)c->n;
    set_cost(c, n * n * nrhs, n * (n + 2 * nrhs));
}

static magma_int_t call(const test_case *c)
{
    if (c->version == 2)
        return magmablas_zpotrs_batched_strided(c->uplo, c->m, c->n, STRIDED(A), STRIDED(B),
                                                c->members, c->queue);
    if (c->version == 3)
        return magma_zpotrs_batched(c->uplo, c->m, c->n, POINTED(A), POINTED(B), c->members,
                                    c->queue);
    return magmablas_zpotrs(c->uplo, c->m, c->n, MATRIX(A), MATRIX(B), c->queue);
}

static double error(const test_case *c)
{
    const factored cholesky = as_cholesky(input_view(&c->operands[A]));
    return solution_error(&cholesky, MagmaLeft, MagmaNoTrans, 1, &c->operands[B]);
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c,
                cusolverDnZpotrs(solver_handle(c), SOLVER_UPLO, PEER_ARGUMENTS, PTR(c->count - 1)));
}

/* It takes one right-hand side alone. */
static void batched(const test_case *c)
{
    SOLVER_PEER(c,
                cusolverDnZpotrsBatched(solver_handle(c), SOLVER_UPLO, (int)c->m, 1, POINTED32(A),
                                        POINTED32(B), PTR(c->count - 1), (int)c->members));
}

static void openblas(const test_case *c)
{
    LAPACKE_zpotrs_work(LAPACK_COL_MAJOR, LAPACK_UPLO, PEER_ARGUMENTS);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zpotrs",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .has_uplo = true,
        .versions = {{"magmablas_zpotrs", "uplo m n A ldA B ldB queue"},
                     {"magmablas_zpotrs_batched_strided",
                      "uplo m n A ldA strideA B ldB strideB count queue"},
                     {"magma_zpotrs_batched", "uplo m n *A ldA *B ldB count queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS},
                  {"cuSOLVER batched", batched, BATCHED},
                  {"OpenBLAS", openblas, OPENBLAS}},
        .batched_columns = 1,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 32:33:1,20 130,1:2:1",
        .tunings = "getrs_columns=0:999999,solve_shared_kb=102:0",
        .paths = "77,5 600,1 1100,600",
        .short_paths = "77,5 150,1",
        .brief = "70,1 9,2@3 35,6@2 9,20 41,20@2",
        .stacks = "0,5@2 5,0@2 1@3 7,1@11 16:17:1,1:5:4@3 33,9@4 130,1@3 12,21@401 33:65:8,70@120 "
                  "2,1@70001",
        .huge = "600,700",
        .only_these_matrices = true,
        .random_limit = 150,
    };
    return tester_main(&t, argc, argv);
}
