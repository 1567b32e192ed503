/* @precisions normal z -> c */
#include "zsyr2k_case.h"

static void prepare(test_case *c)
{
    rank2k_prepare(c, (element_type)ELEMENT_TYPE(magmaDoubleComplex), true);
}

static magma_int_t call(const test_case *c)
{
    magma_zher2k_t *const spellings[] = {magmablas_zher2k, magmablas_zher2k_q, magma_zher2k};
    return spellings[c->version - 1](MAGMA_ARGUMENTS(REAL_BETA));
}

static void cublas(const test_case *c)
{
    CUBLAS_PEER(c, cublasZher2k(CUBLAS_ARGUMENTS((magma_zreal_t[]){REAL_BETA})));
}

static void openblas(const test_case *c)
{
    const magmaDoubleComplex alpha = ALPHA;
    cblas_zher2k(CBLAS_ARGUMENTS(MB_BLAS_SCALAR(alpha), REAL_BETA));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zher2k",
        .prepare = prepare,
        .call = call,
        .trans_letters = "NC",
        .versions = {{"magmablas_zher2k", SIGNATURE},
                     {"magmablas_zher2k_q", SIGNATURE},
                     {"magma_zher2k", SIGNATURE}},
        .peers = {{"cuBLAS", cublas, CUBLAS},
                  {"cuBLAS atomics", cublas, CUBLAS_ATOMICS},
                  {"OpenBLAS", openblas, OPENBLAS}},
        UPDATE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
