/* @precisions normal z -> c */
#define HERMITIAN 1
#include "zsyr2k_tile_case.h"

static int call(const test_case *c, tiled_case *tiles)
{
    switch (c->version) {
    case LAPACK_FORM:
        return MORSE_zher2k(LAPACK_ARGUMENTS(REAL_BETA));
    case TILE_FORM:
        return MORSE_zher2k_Tile(TILE_ARGUMENTS(REAL_BETA));
    case ASYNC_FORM:
        return MORSE_zher2k_Tile_Async(TILE_ARGUMENTS(REAL_BETA), tiles->sequence, &tiles->request);
    default:
        MORSE_TASK_zher2k(TASK_ARGUMENTS(REAL_BETA));
        return tiles->request.status;
    }
}

static void cublas_xt(const test_case *c)
{
    CUBLAS_PEER(c, cublasXtZher2k(XT_ARGUMENTS((magma_zreal_t[]){REAL_BETA})));
}

int main(int argc, char **argv)
{
    static const tile_tester t = {
        .common = {.name = "zher2k_tile",
                   .versions = {{.name = "MORSE_zher2k"},
                                {.name = "MORSE_zher2k_Tile"},
                                {.name = "MORSE_zher2k_Tile_Async"},
                                {.name = "MORSE_TASK_zher2k"}},
                   TILE_DESCRIPTION},
        .dtyp = MorseComplexDouble,
        .call = call,
    };
    return tile_tester_main(&t, argc, argv);
}
