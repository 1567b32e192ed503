/* MORSE's four forms of syr2k and of her2k.
 * @precisions normal z -> s d c */
#include "tile/context.h"
#include "tile/zsyr2k.h"

static mb_zsyr2k_args on_arrays(bool hermitian, MORSE_enum uplo, MORSE_enum trans, int n, int k,
                                MORSE_Complex64_t alpha, void *A, int lda, void *B, int ldb,
                                MORSE_Complex64_t beta, void *C, int ldc)
{
    return mb_zsyr2k_blas(hermitian, uplo, trans, n, k, mb_zsyr2k_scalar(alpha), A, lda, B, ldb,
                          mb_zsyr2k_scalar(beta), C, ldc);
}

static mb_zsyr2k_tiles on_tiles(bool hermitian, MORSE_enum uplo, MORSE_enum trans,
                                MORSE_Complex64_t alpha, MORSE_desc_t *A, MORSE_desc_t *B,
                                MORSE_Complex64_t beta, MORSE_desc_t *C)
{
    return (mb_zsyr2k_tiles){.uplo = uplo,
                             .trans = trans,
                             .alpha = mb_zsyr2k_scalar(alpha),
                             .A = mb_desc_find(A),
                             .B = mb_desc_find(B),
                             .beta = mb_zsyr2k_scalar(beta),
                             .C = mb_desc_find(C),
                             .hermitian = hermitian};
}

static mb_tile_id tile_of(const MORSE_desc_t *desc, int row, int col)
{
    return (mb_tile_id){.desc = mb_desc_find(desc), .row = row, .col = col};
}

/* Defines MORSE_name, MORSE_name_Tile, MORSE_name_Tile_Async and MORSE_TASK_name. */
#define FORMS(name, beta_type, hermitian)                                                          \
    int MORSE_##name(MORSE_enum uplo, MORSE_enum trans, int n, int k, MORSE_Complex64_t alpha,     \
                     MORSE_Complex64_t *A, int lda, MORSE_Complex64_t *B, int ldb, beta_type beta, \
                     MORSE_Complex64_t *C, int ldc)                                                \
    {                                                                                              \
        const mb_zsyr2k_args update =                                                              \
            on_arrays(hermitian, uplo, trans, n, k, alpha, A, lda, B, ldb, beta, C, ldc);          \
        return mb_tile_report(__func__, mb_zsyr2k_lapack_layout(update));                          \
    }                                                                                              \
                                                                                                   \
    int MORSE_##name##_Tile(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,            \
                            MORSE_desc_t *A, MORSE_desc_t *B, beta_type beta, MORSE_desc_t *C)     \
    {                                                                                              \
        const mb_zsyr2k_tiles update = on_tiles(hermitian, uplo, trans, alpha, A, B, beta, C);     \
        return mb_tile_report(__func__, mb_zsyr2k_tile(&update));                                  \
    }                                                                                              \
                                                                                                   \
    int MORSE_##name##_Tile_Async(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,      \
                                  MORSE_desc_t *A, MORSE_desc_t *B, beta_type beta,                \
                                  MORSE_desc_t *C, MORSE_sequence_t *sequence,                     \
                                  MORSE_request_t *request)                                        \
    {                                                                                              \
        const mb_zsyr2k_tiles update = on_tiles(hermitian, uplo, trans, alpha, A, B, beta, C);     \
        return mb_tile_report(__func__, mb_zsyr2k_tile_async(&update, sequence, request));         \
    }                                                                                              \
                                                                                                   \
    void MORSE_TASK_##name(const MORSE_option_t *options, MORSE_enum uplo, MORSE_enum trans,       \
                           int n, int k, int nb, MORSE_Complex64_t alpha, const MORSE_desc_t *A,   \
                           int Am, int An, int lda, const MORSE_desc_t *B, int Bm, int Bn,         \
                           int ldb, beta_type beta, const MORSE_desc_t *C, int Cm, int Cn,         \
                           int ldc)                                                                \
    {                                                                                              \
        (void)nb;                                                                                  \
        const mb_zsyr2k_args update =                                                              \
            on_arrays(hermitian, uplo, trans, n, k, alpha, NULL, lda, NULL, ldb, beta, NULL, ldc); \
        mb_tile_report(__func__, mb_zsyr2k_task(options, update, tile_of(A, Am, An),               \
                                                tile_of(B, Bm, Bn), tile_of(C, Cm, Cn)));          \
    }

FORMS(zsyr2k, MORSE_Complex64_t, false)
#if MAGMA_Z_IS_COMPLEX
FORMS(zher2k, MORSE_zreal_t, true)
#endif
