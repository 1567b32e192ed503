/* It times potrf. Its suite is that of all the tile layer's routines but syr2k and her2k, and the
 * sizes of a case are the first two of BLAS or LAPACK.
 * @precisions normal z -> s d c */
#include "tile/routines.h"

#define ARRAY(i) c->operands[i].ptr, (int)c->operands[i].ld
#define DESC(i) tiles->descs[i]
#define FIRST_TILE(i) DESC(i), 0, 0, (int)c->nb
#define ALPHA ((MORSE_Complex64_t)c->alpha)
#define BETA ((MORSE_Complex64_t)c->beta)
#define M ((int)c->m)
#define N ((int)c->n)

/* Calls the case's form. OPERANDS(X) must give the arguments after the sizes, and `last` is what a
 * task takes after those. */
#define LIST(...) __VA_ARGS__
#define CALL(name, options, sizes, OPERANDS, last)                                                 \
    (c->version == LAPACK_FORM ? MORSE_##name(LIST options, LIST sizes, OPERANDS(ARRAY))           \
     : c->version == TILE_FORM ? MORSE_##name##_Tile(LIST options, OPERANDS(DESC))                 \
     : c->version == ASYNC_FORM                                                                    \
         ? MORSE_##name##_Tile_Async(LIST options, OPERANDS(DESC), tiles->sequence,                \
                                     &tiles->request)                                              \
         : (MORSE_TASK_##name(&(MORSE_option_t){tiles->sequence, &tiles->request, .priority = 1},  \
                              LIST options, LIST sizes, (int)c->nb,                                \
                              OPERANDS(FIRST_TILE) LIST last),                                     \
            tiles->request.status))

#define FACTORED(X) X(0)
#define SYSTEM(X) X(0), X(1)
#define SCALED_SYSTEM(X) ALPHA, X(0), X(1)
#define PRODUCT(X) ALPHA, X(0), X(1), BETA, X(2)
#define UPDATE(X) ALPHA, X(0), BETA, X(1)
#define REAL_UPDATE(X) (MORSE_zreal_t) c->alpha, X(0), (MORSE_zreal_t)c->beta, X(1)

static int potrf(const test_case *c, tiled_case *tiles)
{
    return CALL(zpotrf, (c->uplo), (M), FACTORED, (, 0));
}

static int potrs(const test_case *c, tiled_case *tiles)
{
    return CALL(zpotrs, (c->uplo), (M, N), SYSTEM, ());
}

static int posv(const test_case *c, tiled_case *tiles)
{
    return CALL(zposv, (c->uplo), (M, N), SYSTEM, ());
}

static int trsm(const test_case *c, tiled_case *tiles)
{
    return CALL(ztrsm, (c->side, c->uplo, c->trans, c->diag), (M, N), SCALED_SYSTEM, ());
}

static int gemm(const test_case *c, tiled_case *tiles)
{
    return CALL(zgemm, (c->trans, c->transb), (M, N, (int)c->k), PRODUCT, ());
}

static int syrk(const test_case *c, tiled_case *tiles)
{
    return CALL(zsyrk, (c->uplo, c->trans), (M, N), UPDATE, ());
}

static int herk(const test_case *c, tiled_case *tiles)
{
#if MAGMA_Z_IS_COMPLEX
    return CALL(zherk, (c->uplo, c->trans), (M, N), REAL_UPDATE, ());
#else
    return syrk(c, tiles);
#endif
}

int main(int argc, char **argv)
{
    return tile_routines_main(MorseComplexDouble, "zpotrf_tile", "MORSE_zpotrf_Tile",
                              (tile_call *const[]){potrf, potrs, posv, trsm, gemm, syrk, herk},
                              argc, argv);
}
