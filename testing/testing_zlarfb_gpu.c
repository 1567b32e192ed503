/* @precisions normal z -> s d c */
#include "zreflector_case.h"

enum { C, V, T, WORK };

#define SIGNATURE "side trans direct storev m n k V ldV T ldT C ldC work ldwork queue"

static void prepare(test_case *c)
{
    const bool left = c->side == MagmaLeft;
    const int64_t order = left ? c->m : c->n, width = left ? c->n : c->m;
    c->k = (magma_int_t)mb_min(c->k, order);
    add_matrix(c, "C", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    add_block(c, order, c->k, true);
    add_matrix(c, "T", element, c->k, c->k, block_triangle(c), READ | FACTOR);
    add_matrix(c, "work", element, width, c->k, MagmaFull, WRITTEN | WORKSPACE);
    c->operands[C].leeway = (1 + sqrt((double)c->k)) * growth(order);
    const double elements = (double)c->m * (double)c->n;
    set_cost(c, 2 * elements * (double)c->k, 2 * elements);
}

static magma_int_t call(const test_case *c)
{
    return (c->version == 1 ? magma_zlarfb_gpu : magma_zlarfb_gpu_q)(
        c->side, c->trans, c->direct, c->storev, c->m, c->n, c->k, MATRIX(V), MATRIX(T), MATRIX(C),
        MATRIX(WORK), c->queue);
}

static double error(const test_case *c)
{
    return larfb_error(c, &c->operands[V], &c->operands[T], &c->operands[C]);
}

static void openblas(const test_case *c)
{
    LAPACKE_zlarfb_work(LAPACK_COL_MAJOR, LAPACK_SIDE, LAPACK_TRANS, LAPACK_STORAGE, (int)c->m,
                        (int)c->n, (int)c->k, MATRIX32(V), MATRIX32(T), MATRIX32(C),
                        MATRIX32(WORK));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zlarfb_gpu",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 3,
        .has_side = true,
        .has_direct = true,
        .trans_letters = TRANS_LETTERS,
        .versions = {{"magma_zlarfb_gpu", SIGNATURE}, {"magma_zlarfb_gpu_q", SIGNATURE}},
        .default_version = 1,
        .peers = {{"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5,3 5,0,3 5,4,0 90,1,7 1,90,7 31:33:1,65,20 5,2000,4",
        .huge = "600,500,140",
        .paths = "77,50,20 3000,6,5",
        .random_limit = 300,
    };
    return tester_main(&t, argc, argv);
}
