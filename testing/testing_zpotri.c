/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "inverse_case.h"
#include "zlapack_case.h"

enum { A, INFO };

#define SOLVER_ARGUMENTS solver_handle(c), SOLVER_UPLO, (int)c->n, MATRIX32(A)

static void prepare(test_case *c)
{
    add_factors(c, "A", element, c->n, c->uplo, READ | WRITTEN);
    add_info(c);
    SOLVER_PREPARE(c, element, cusolverDnZpotri_bufferSize(SOLVER_ARGUMENTS, &lwork));
    const double n = (double)c->n;
    set_cost(c, n * n * n / 3, n * n);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zpotri(c->uplo, c->n, MATRIX(A), PTR(INFO), c->queue);
}

static double error(const test_case *c)
{
    operand hermitian = c->operands[A];
    hermitian.pattern.real_diagonal = true;
    const factored cholesky = as_cholesky(input_view(&c->operands[A])),
                   inverse = as_matrix(mirrored_result(&hermitian));
    return worse(info_error(&c->operands[INFO], 0), inverse_error(&inverse, &cholesky));
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZpotri(SOLVER_ARGUMENTS, SOLVER_WORK(c)));
}

static void openblas(const test_case *c)
{
    LAPACKE_zpotri_work(LAPACK_COL_MAJOR, LAPACK_UPLO, (int)c->n, MATRIX32(A));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zpotri",
        .has_uplo = true,
        .versions = {{"magmablas_zpotri", "uplo n A ldA dinfo queue"}},
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        INVERSE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
