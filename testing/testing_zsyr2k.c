/* @precisions normal z -> s d c */
#define HERMITIAN 0
#include "zsyr2k_case.h"

static magma_int_t call(const test_case *c)
{
    magma_zsyr2k_t *const spellings[] = {magmablas_zsyr2k, magmablas_zsyr2k_q, magma_zsyr2k};
    return spellings[c->version - 1](MAGMA_ARGUMENTS(BETA));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zsyr2k",
        .call = call,
        .versions = {{"magmablas_zsyr2k", SIGNATURE},
                     {"magmablas_zsyr2k_q", SIGNATURE},
                     {"magma_zsyr2k", SIGNATURE}},
        UPDATE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
