/* The matrices are definite. unit/test_zgetrf_nopiv.c has the others.
 * @precisions normal z -> s d c */
#include "reference/triangular.h"
#include "zlapack_case.h"

enum { A };

static void prepare(test_case *c)
{
    const double n = (double)c->n;
    add_definite(c, "A", element, c->n, READ | WRITTEN);
    set_cost(c, n * n * n / 6, n * n);
}

static magma_int_t call(const test_case *c)
{
    magma_int_t info = 0;
    return magma_zhetrf_nopiv_gpu(c->uplo, c->n, MATRIX(A), &info);
}

static double error(const test_case *c)
{
    const operand *a = &c->operands[A];
    const view old = mirrored_view(a);
    const factored unit = as_triangle(result_view(a), MagmaUnit);
    const bool lower = c->uplo == MagmaLower;
    const vector x = vector_probe(c->n),
                 y = factored_times(&unit, lower ? MagmaConjTrans : MagmaNoTrans, x);
    for (int64_t i = 0; i < c->n; i++)
        y.at[i] *= after(a, i, i);
    return vectors_free(
        vector_error(factored_times(&unit, lower ? MagmaNoTrans : MagmaConjTrans, y),
                     view_times(&old, false, x), view_scale(&old) * growth(c->n)));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhetrf_nopiv",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 1,
        .has_uplo = true,
        .versions = {{"magma_zhetrf_nopiv_gpu", "uplo n A ldA info"}},
        .default_version = 1,
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "8:9:1 16:17:1 31:33:1 64:66:1 200",
        .paths = "7 77 600 2500",
        .short_paths = "7 77",
        .brief = "70 5 13 130",
        .matrices = "tiny huge",
        .only_these_matrices = true,
        .random_limit = 150,
    };
    return tester_main(&t, argc, argv);
}
