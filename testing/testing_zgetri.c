/* @precisions normal z -> s d c */
#include "inverse_case.h"
#include "zlapack_case.h"

enum { A, PIVOTS, INFO };

static void prepare(test_case *c)
{
    add_factors(c, "A", element, c->n, MagmaFull, READ | WRITTEN);
    add_random_pivots(c, c->n);
    add_info(c);
    add_lapack_work(c, c->n);
    const double n = (double)c->n;
    set_cost(c, n * n * n * 2 / 3, 2 * n * n);
    c->scratch_bound = (n + 64) * 1600 * sizeof(magmaDoubleComplex);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zgetri(c->n, MATRIX(A), PTR(PIVOTS), PTR(INFO), c->queue);
}

static double error(const test_case *c)
{
    const factored lu = as_lu(input_view(&c->operands[A]), &c->operands[PIVOTS]),
                   inverse = as_matrix(result_view(&c->operands[A]));
    return worse(info_error(&c->operands[INFO], 0), inverse_error(&inverse, &lu));
}

static void openblas(const test_case *c)
{
    LAPACKE_zgetri_work(LAPACK_COL_MAJOR, (int)c->n, MATRIX32(A), PTR(PIVOTS), LAPACK_WORK);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgetri",
        .versions = {{"magmablas_zgetri", "n A ldA ipiv dinfo queue"}},
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        INVERSE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
