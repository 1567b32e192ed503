/* The sizes are -n m,n,k. A k beyond min(m, n) stands for a third of that.
 * @precisions normal z -> s d c
 * @family svd */
#include "zgesvd_case.h"

static void prepare(test_case *c)
{
    const magma_int_t order = (magma_int_t)mb_min(c->m, c->n);
    c->k = c->k > order ? (order + 2) / 3 : c->k;
    c->jobz = MagmaVec;
    gesvd_prepare(c, element, c->k, c->k, c->k);
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return magmablas_zgesvdx_batched_strided(c->m, c->n, c->k, STRIDED(SVD_A), PTR(SVD_S),
                                                 STRIDE(SVD_S), STRIDED(SVD_U), STRIDED(SVD_VT),
                                                 PTR(SVD_INFO), c->members, c->queue);
    return magmablas_zgesvdx(c->m, c->n, c->k, MATRIX(SVD_A), PTR(SVD_S), MATRIX(SVD_U),
                             MATRIX(SVD_VT), PTR(SVD_INFO), c->queue);
}

static double error(const test_case *c)
{
    return gesvd_error(c, call_gesvd);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgesvdx",
        SVD_DESCRIPTION,
        .dimensions = 3,
        .versions =
            {{"magmablas_zgesvdx", "m n k A ldA s U ldU VT ldVT info queue"},
             {"magmablas_zgesvdx_batched_strided",
              "m n k A ldA strideA s strides U ldU strideU VT ldVT strideVT info count queue"}},
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges =
            "0,5,0 9,9,0:9:3 70,70,1 70,70,17:18:1 70,70,35:37:1 70,70,69:70:1 100,40,7 40,100,7",
        .tunings = "stages=1:2",
        .paths = "7,7,2 77,60,9 500,600,50",
        .short_paths = "7,7,2 77,60,9",
        .brief = "40,35,3 34,40,20 5,5,2@3 12,30,4@2",
        .stacks = "3,3,1@9 8,5,2@5 20,20,7@5 40,70,9@3",
        .matrices = "zero repeated rank3 huge nan",
    };
    return tester_main(&t, argc, argv);
}
