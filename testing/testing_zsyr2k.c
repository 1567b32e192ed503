/* @precisions normal z -> s d c */
#include "zsyr2k_case.h"

static void prepare(test_case *c)
{
    rank2k_prepare(c, (element_type)ELEMENT_TYPE(magmaDoubleComplex), false);
}

static magma_int_t call(const test_case *c)
{
    magma_zsyr2k_t *const spellings[] = {magmablas_zsyr2k, magmablas_zsyr2k_q, magma_zsyr2k};
    return spellings[c->version - 1](MAGMA_ARGUMENTS(BETA));
}

static void cublas(const test_case *c)
{
    CUBLAS_PEER(c, cublasZsyr2k(CUBLAS_ARGUMENTS((magmaDoubleComplex[]){BETA})));
}

static void openblas(const test_case *c)
{
    const magmaDoubleComplex alpha = ALPHA, beta = BETA;
    cblas_zsyr2k(CBLAS_ARGUMENTS(MB_BLAS_SCALAR(alpha), MB_BLAS_SCALAR(beta)));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zsyr2k",
        .prepare = prepare,
        .call = call,
        .trans_letters = MAGMA_Z_IS_COMPLEX ? "NT" : "NTC",
        .versions = {{"magmablas_zsyr2k", SIGNATURE},
                     {"magmablas_zsyr2k_q", SIGNATURE},
                     {"magma_zsyr2k", SIGNATURE}},
        .peers = {{"cuBLAS", cublas, CUBLAS},
                  {"cuBLAS atomics", cublas, CUBLAS_ATOMICS},
                  {"OpenBLAS", openblas, OPENBLAS}},
        UPDATE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
