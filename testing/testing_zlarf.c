/* @precisions normal z -> s d c */
#include "zlarf_case.h"

static void prepare(test_case *c)
{
    prepare_reflection(c, false);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zlarf(c->side, c->m, c->n, PTR(V), c->operands[V].inc, PTR(TAU), MATRIX(C),
                           c->queue);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zlarf",
        .has_side = true,
        .prepare = prepare,
        .call = call,
        .versions = {{"magmablas_zlarf", "side m n v incv tau C ldC queue"}},
        .huge = "900,700 20000,150",
        REFLECTION_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
