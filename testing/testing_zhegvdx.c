/* @precisions normal z -> s d c */
#include "zhegvd_case.h"

/* The tester of all pairs takes every type with each triangle. Here they go round with the seed. */
static void prepare(test_case *c)
{
    if (!c->timed) {
        const uint64_t bits = scramble(c->seed + 1);
        c->itype = (magma_int_t)(1 + bits % 3);
        c->uplo = bits / 3 % 2 ? MagmaUpper : MagmaLower;
    }
    hegvd_prepare(c, element, true);
    allow_two_stages(c);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zhegvdx(c->itype, c->jobz, c->range, c->uplo, c->n, MATRICES(magma_int_t),
                             (magma_zreal_t)c->vl, (magma_zreal_t)c->vu, c->il, c->iu,
                             PTR(HEEVD_MOUT), PTR(HEEVD_W), PTR(EIGEN_INFO), c->queue);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhegvdx",
        .has_range = true,
        .versions = {{"magmablas_zhegvdx",
                      "itype jobz range uplo n A ldA B ldB vl vu il iu mout w info queue"}},
        .call = call,
        GENERALIZED_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
