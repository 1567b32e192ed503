/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "inverse_case.h"
#include "zlapack_case.h"

enum { A, INFO };

#define SOLVER_ARGUMENTS                                                                           \
    solver_handle(c), SOLVER_UPLO, c->diag == MagmaUnit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT, \
        c->n, SOLVER_MATRIX(c, A)

static void prepare(test_case *c)
{
    add_factors(c, "A", element, c->n, c->uplo, READ | WRITTEN);
    add_info(c);
    SOLVER_PREPARE(c, element, cusolverDnXtrtri_bufferSize(SOLVER_ARGUMENTS, SOLVER_BYTES));
    const double n = (double)c->n;
    set_cost(c, n * n * n / 6, n * n);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_ztrtri(c->uplo, c->diag, c->n, MATRIX(A), PTR(INFO), c->queue);
}

static double error(const test_case *c)
{
    const operand *a = &c->operands[A];
    for (int64_t i = 0; i < c->n && c->diag == MagmaUnit; i++)
        if (after(a, i, i) != before(a, i, i))
            return INFINITY;
    const factored triangle = as_triangle(input_view(a), c->diag),
                   inverse = as_triangle(result_view(a), c->diag);
    return worse(info_error(&c->operands[INFO], 0), inverse_error(&inverse, &triangle));
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnXtrtri(SOLVER_ARGUMENTS, SOLVER_BUFFERS(c), SOLVER_INFO(c)));
}

static void openblas(const test_case *c)
{
    LAPACKE_ztrtri_work(LAPACK_COL_MAJOR, LAPACK_UPLO, *lapack_diag_const(c->diag), (int)c->n,
                        MATRIX32(A));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "ztrtri",
        .has_uplo = true,
        .has_diag = true,
        .versions = {{"magmablas_ztrtri", "uplo diag n A ldA dinfo queue"}},
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        INVERSE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
