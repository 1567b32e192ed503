/* @precisions normal z -> s d c */
#include "reference/generalized.h"
#include "zlapack_case.h"

enum { A, B };

static void prepare(test_case *c)
{
    add_matrix(c, "A", element, c->n, c->n, c->uplo, READ | WRITTEN | REAL_DIAGONAL);
    last_operand(c)->leeway = 3 * growth(c->n);
    add_factors(c, "B", element, c->n, c->uplo, READ);
    const double n = (double)c->n;
    set_cost(c, n * n * n / 2, n * n * 3 / 2);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zhegst(c->itype, c->uplo, c->n, MATRIX(A), MATRIX(B), c->queue);
}

static double error(const test_case *c)
{
    return hegst_error(c, &c->operands[A], &c->operands[B]);
}

static void openblas(const test_case *c)
{
    LAPACKE_zhegst_work(LAPACK_COL_MAJOR, (int)c->itype, LAPACK_UPLO, (int)c->n, MATRIX32(A),
                        MATRIX32(B));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhegst",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 1,
        .has_uplo = true,
        .has_itype = true,
        .versions = {{"magmablas_zhegst", "itype uplo n A ldA B ldB queue"}},
        .default_version = 1,
        .peers = {{"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "1:3:1 7:9:1 48:49:1 70 400",
        .tunings = "hegst_block=1:8:2048",
        .paths = "77 600",
        .short_paths = "77",
        .brief = "3 20 70 3 20 9",
        .huge = "2100",
        .only_these_matrices = true,
        .random_limit = 100,
    };
    return tester_main(&t, argc, argv);
}
