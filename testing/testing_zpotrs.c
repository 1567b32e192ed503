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
        .versions = {{"magmablas_zpotrs", "uplo m n A ldA B ldB queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 130,1:2:1",
        .paths = "77,5 600,1 1100,600",
        .short_paths = "77,5 150,1",
        .brief = "70,1 9,20",
        .huge = "600,700",
        .only_these_matrices = true,
        .random_limit = 150,
    };
    return tester_main(&t, argc, argv);
}
