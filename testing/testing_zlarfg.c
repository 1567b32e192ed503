/* @precisions normal z -> s d c */
#include "zreflector_case.h"

enum { X, HEAD, TAU };

#define OPERANDS(INT) (INT) c->n, PTR(HEAD), PTR(X), (INT)c->operands[X].inc, PTR(TAU)

static void prepare(test_case *c)
{
    add_vector(c, "x", element, mb_max(0, c->n - 1), c->incx, READ | WRITTEN);
    add_vector(c, "head", element, mb_min(1, c->n), 1, READ | WRITTEN);
    add_vector(c, "tau", element, 1, 1, WRITTEN);
    set_cost(c, (double)c->n, 2 * (double)c->n);
}

static magma_int_t call(const test_case *c)
{
    return (c->version == 1 ? magmablas_zlarfg : magmablas_zlarfg_q)(OPERANDS(magma_int_t),
                                                                     c->queue);
}

static double error(const test_case *c)
{
    return larfg_error(&c->operands[HEAD], &c->operands[X], &c->operands[TAU]);
}

static void openblas(const test_case *c)
{
    LAPACKE_zlarfg_work(OPERANDS(int));
}

static void thresholds(shape_list *list, int device)
{
    (void)device;
    for (int64_t edge = 8192; edge <= 1 << 21; edge *= 2)
        for (int64_t n = edge; n <= edge + 2; n++)
            add_shape(list, n, n, n);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zlarfg",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 1,
        .versions = {{"magmablas_zlarfg", "n head x incx tau queue"},
                     {"magmablas_zlarfg_q", "n head x incx tau queue"}},
        .default_version = 1,
        .peers = {{"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "16:18:1 128:130:1 256:258:1 512:514:1 1024:1026:1 2048:2050:1 4096:4098:1",
        .tunings = "larfg_share=2048:8192",
        .thresholds = thresholds,
        .paths = "1 2 77 5000 100000",
        .matrices = "ones zeros graded tiny subnormal huge",
        .random_limit = 20000,
    };
    return tester_main(&t, argc, argv);
}
