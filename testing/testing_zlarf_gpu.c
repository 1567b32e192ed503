/* @precisions normal z -> s d c */
#include "zlarf_case.h"

static void prepare(test_case *c)
{
    prepare_reflection(c, true);
}

static magma_int_t call(const test_case *c)
{
    return magma_zlarf_gpu(c->m, c->n, PTR(V), PTR(TAU), MATRIX(C), c->queue);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zlarf_gpu",
        .prepare = prepare,
        .call = call,
        .versions = {{"magma_zlarf_gpu", "m n v tau C ldC queue"}},
        .huge = "900,700 20000,150",
        REFLECTION_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
