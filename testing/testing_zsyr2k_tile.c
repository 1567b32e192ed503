/* @precisions normal z -> s d c */
#define HERMITIAN 0
#include "zsyr2k_tile_case.h"

static int call(const test_case *c, tiled_case *tiles)
{
    switch (c->version) {
    case LAPACK_FORM:
        return MORSE_zsyr2k(LAPACK_ARGUMENTS(TILE_SCALAR(c->beta)));
    case TILE_FORM:
        return MORSE_zsyr2k_Tile(TILE_ARGUMENTS(TILE_SCALAR(c->beta)));
    case ASYNC_FORM:
        return MORSE_zsyr2k_Tile_Async(TILE_ARGUMENTS(TILE_SCALAR(c->beta)), tiles->sequence,
                                       &tiles->request);
    default:
        MORSE_TASK_zsyr2k(TASK_ARGUMENTS(TILE_SCALAR(c->beta)));
        return tiles->request.status;
    }
}

static void cublas_xt(const test_case *c)
{
    CUBLAS_PEER(c, cublasXtZsyr2k(XT_ARGUMENTS((magmaDoubleComplex[]){BETA})));
}

int main(int argc, char **argv)
{
    static const tile_tester t = {
        .common = {.name = "zsyr2k_tile",
                   .versions = {{.name = "MORSE_zsyr2k"},
                                {.name = "MORSE_zsyr2k_Tile"},
                                {.name = "MORSE_zsyr2k_Tile_Async"},
                                {.name = "MORSE_TASK_zsyr2k"}},
                   TILE_DESCRIPTION},
        .dtyp = MorseComplexDouble,
        .call = call,
    };
    return tile_tester_main(&t, argc, argv);
}
