/* @precisions normal z -> c
 * @family blas */
#define HERMITIAN 1
#include "zsyr2k_case.h"

static magma_int_t call(const test_case *c)
{
    magma_zher2k_t *const spellings[] = {magmablas_zher2k, magmablas_zher2k_q, magma_zher2k};
    return spellings[c->version - 1](MAGMA_ARGUMENTS(REAL_BETA));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zher2k",
        .call = call,
        .versions = {{"magmablas_zher2k", SIGNATURE},
                     {"magmablas_zher2k_q", SIGNATURE},
                     {"magma_zher2k", SIGNATURE}},
        UPDATE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
