/* @precisions normal z -> s d c */
#include "zheevd_case.h"

static void prepare(test_case *c)
{
    prepare_solve(c, true);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zheevdx(c->jobz, c->range, c->uplo, c->n, MATRIX(EIGEN_A),
                             (magma_zreal_t)c->vl, (magma_zreal_t)c->vu, c->il, c->iu,
                             PTR(HEEVD_MOUT), PTR(HEEVD_W), PTR(EIGEN_INFO), c->queue);
}

static void thresholds(shape_list *list, int device)
{
    (void)device;
    REQUIRE(add_range(list, "127:129:1") && add_range(list, "255:257:1") &&
            add_range(list, "511:513:1"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zheevdx",
        .has_range = true,
        .versions = {{"magmablas_zheevdx",
                      "jobz range uplo n A ldA vl vu il iu mout w info queue"}},
        .prepare = prepare,
        .call = call,
        .edges = "16 32:33:1 64:65:1",
        .thresholds = thresholds,
        .paths = "7 77 300",
        .short_paths = "7 45",
        .brief = "66 17 40 3 35 20 9 33 2 1",
        .matrices = EIGEN_MATRICES,
        .random_limit = 200,
        SOLVE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
