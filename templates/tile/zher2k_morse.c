/* @precisions normal z -> c */
#include "tile/context.h"
#include "tile/zsyr2k.h"

static mb_zsyr2k_tiles on_tiles(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,
                                MORSE_desc_t *A, MORSE_desc_t *B, MORSE_zreal_t beta,
                                MORSE_desc_t *C)
{
    return (mb_zsyr2k_tiles){uplo,
                             trans,
                             mb_zsyr2k_scalar(alpha),
                             mb_desc_find(A),
                             mb_desc_find(B),
                             mb_zsyr2k_scalar(beta),
                             mb_desc_find(C),
                             .hermitian = true};
}

int MORSE_zher2k(MORSE_enum uplo, MORSE_enum trans, int n, int k, MORSE_Complex64_t alpha,
                 MORSE_Complex64_t *A, int lda, MORSE_Complex64_t *B, int ldb, MORSE_zreal_t beta,
                 MORSE_Complex64_t *C, int ldc)
{
    const mb_zsyr2k_args update = {uplo,
                                   trans,
                                   n,
                                   k,
                                   mb_zsyr2k_scalar(alpha),
                                   (void *)A,
                                   lda,
                                   (void *)B,
                                   ldb,
                                   mb_zsyr2k_scalar(beta),
                                   (void *)C,
                                   ldc,
                                   .hermitian = true};
    return mb_tile_report(__func__, mb_zsyr2k_lapack_layout(update));
}

int MORSE_zher2k_Tile(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha, MORSE_desc_t *A,
                      MORSE_desc_t *B, MORSE_zreal_t beta, MORSE_desc_t *C)
{
    const mb_zsyr2k_tiles update = on_tiles(uplo, trans, alpha, A, B, beta, C);
    return mb_tile_report(__func__, mb_zsyr2k_tile(&update));
}

int MORSE_zher2k_Tile_Async(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,
                            MORSE_desc_t *A, MORSE_desc_t *B, MORSE_zreal_t beta, MORSE_desc_t *C,
                            MORSE_sequence_t *sequence, MORSE_request_t *request)
{
    const mb_zsyr2k_tiles update = on_tiles(uplo, trans, alpha, A, B, beta, C);
    return mb_tile_report(__func__, mb_zsyr2k_tile_async(&update, sequence, request));
}

void MORSE_TASK_zher2k(const MORSE_option_t *options, MORSE_enum uplo, MORSE_enum trans, int n,
                       int k, int nb, MORSE_Complex64_t alpha, const MORSE_desc_t *A, int Am,
                       int An, int lda, const MORSE_desc_t *B, int Bm, int Bn, int ldb,
                       MORSE_zreal_t beta, const MORSE_desc_t *C, int Cm, int Cn, int ldc)
{
    (void)nb;
    const mb_zsyr2k_args update = {uplo,
                                   trans,
                                   n,
                                   k,
                                   mb_zsyr2k_scalar(alpha),
                                   NULL,
                                   lda,
                                   NULL,
                                   ldb,
                                   mb_zsyr2k_scalar(beta),
                                   NULL,
                                   ldc,
                                   .hermitian = true};
    mb_tile_report(__func__, mb_zsyr2k_task(options, update, (mb_tile_id){mb_desc_find(A), Am, An},
                                            (mb_tile_id){mb_desc_find(B), Bm, Bn},
                                            (mb_tile_id){mb_desc_find(C), Cm, Cn}));
}
