/* @precisions normal z -> s d c */
#include "zgeqrf_case.h"

static magma_int_t call(const test_case *c)
{
    magma_int_t info = 1;
    const magma_int_t status =
        magma_zgeqr2_gpu(c->m, c->n, MATRIX(A), PTR(TAU), NULL, c->queue, &info);
    return status == info ? status : MAGMA_ERR_UNKNOWN;
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgeqr2_gpu",
        .call = call,
        .versions = {{"magma_zgeqr2_gpu", "m n A ldA tau work queue info"}},
        .edges = "0,5 5,0 1,300 300,1 255:257:1,31:33:1 64,10000 10000,129",
        .paths = "50,77 260,140 3000,20",
        .brief = "1100,10 300,6 40,34",
        .matrices = "ones rank3 dependent zeros triangular graded tiny huge",
        .random_limit = 200,
        FACTOR_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
