/* @precisions normal z -> s d c */
#include "reference/view.h"
#include "zproduct.h"

enum { A, B };

static void prepare(test_case *c)
{
    c->beta = c->version == 2 ? 1 : c->beta;
    add_matrix(c, "A", vector_type, c->m, c->n, MagmaFull, factor_use(c));
    add_matrix(c, "B", vector_type, c->m, c->n, MagmaFull, result_use(c));
    last_operand(c)->leeway = 2;
    c->flops = (double)c->m * (double)c->n * FLOPS_PER_TERM;
    c->bytes = (double)c->m * (double)c->n * (c->beta == 0 ? 2 : 3) * sizeof(magmaDoubleComplex);
}

static magma_int_t call(const test_case *c)
{
    return c->version == 1 ? magmablas_zgeadd2(c->m, c->n, ALPHA, MATRIX(A, magma_int_t), BETA,
                                               MATRIX(B, magma_int_t), c->queue)
                           : magmablas_zgeadd(c->m, c->n, ALPHA, MATRIX(A, magma_int_t),
                                              MATRIX(B, magma_int_t), c->queue);
}

/* By element, relative to the sizes of its two terms. */
static double error(const test_case *c)
{
    double worst = 0;
#pragma omp parallel for reduction(worse : worst) if ((int64_t)c->m * c->n > PARALLEL_TERMS)
    for (int64_t j = 0; j < c->n; j++)
        for (int64_t i = 0; i < c->m; i++) {
            const wide a = c->alpha == 0 ? 0 : c->alpha * before(&c->operands[A], i, j),
                       b = c->beta == 0 ? 0 : c->beta * before(&c->operands[B], i, j);
            worst = worse(worst, (double)(size_of(after(&c->operands[B], i, j) - a - b) /
                                          (size_of(a) + size_of(b) + least_normal(vector_type))));
        }
    return worst;
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgeadd",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .versions = {{"magmablas_zgeadd2", "m n alpha A ldA beta B ldB queue"},
                     {"magmablas_zgeadd", "m n alpha A ldA B ldB queue"}},
        .default_version = 1,
        .copy_limit = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 511:513:1,3 1023:1025:1,3",
        .paths = "77,50 1300,70 3,33000",
        .short_paths = "77,5 1300,30",
        .brief = "1100,2 9,7",
        .huge = "600,700",
        .only_these_matrices = true,
        .random_limit = 150,
    };
    return tester_main(&t, argc, argv);
}
