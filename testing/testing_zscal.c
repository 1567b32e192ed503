/* @precisions only z -> dz sc
 * @family matvec */
#include "zproduct.h"

static bool in_place(const test_case *c)
{
    return c->version <= 2;
}

static void prepare(test_case *c)
{
    c->alpha = creall(c->alpha);
    add_vector(c, "x", vector_type, c->n, 1, factor_use(c) | (in_place(c) ? WRITTEN : 0));
    if (!in_place(c))
        add_vector(c, "y", vector_type, c->n, 1, WRITTEN);
    c->flops = 2.0 * (double)c->n;
    c->bytes = 2.0 * (double)c->n * sizeof(magmaDoubleComplex);
}

static magma_int_t call(const test_case *c)
{
    const int n = (int)c->n;
    const magma_zreal_t alpha = MAGMA_Z_REAL(ALPHA);
    magmaDoubleComplex *x = c->operands[0].ptr, *y = c->operands[1].ptr;
    switch (c->version) {
    case 1:
        return kblas_zscal_async(n, alpha, x, c->queue->stream);
    case 2:
        return kblas_zscal(n, alpha, x);
    case 3:
        return kblas_zscal_oop_async(n, alpha, x, y, c->queue->stream);
    default:
        return kblas_zscal_oop(n, alpha, x, y);
    }
}

static double error(const test_case *c)
{
    double worst = 0;
    for (int64_t i = 0; i < c->n && !isnan(worst); i++) {
        const wide expected = c->alpha == 0 ? 0 : c->alpha * before(&c->operands[0], 0, i);
        const wide found = after(&c->operands[c->count - 1], 0, i);
        const double relative = found == expected
                                    ? 0
                                    : (double)(cabsl(found - expected) /
                                               fmaxl(cabsl(expected), least_normal(vector_type)));
        worst = relative <= worst ? worst : relative;
    }
    return worst;
}

static void cublas(const test_case *c)
{
    CUBLAS_PEER(
        c, cublasZscal(c->queue->cublas, (int)c->n, ADDRESS(ALPHA), VECTOR(c->count - 1, int)));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "kblas_zscal",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 1,
        .prepare = prepare,
        .call = call,
        .error = error,
        .versions = {{"kblas_zscal_async", "n alpha x stream"},
                     {"kblas_zscal", "n alpha x"},
                     {"kblas_zscal_oop_async", "n alpha x y stream"},
                     {"kblas_zscal_oop", "n alpha x y"}},
        .default_version = 1,
        .peers = {{"cuBLAS", cublas, CUBLAS}},
        .edges = "255:257:1",
        .paths = "77 300000",
        .all_ones = "65",
        .random_limit = 100000,
    };
    return tester_main(&t, argc, argv);
}
