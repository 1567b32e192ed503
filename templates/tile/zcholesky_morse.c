/* MORSE's four forms of potrf, potrs and posv.
 * @precisions normal z -> s d c */
#include "tile/forms.h"

#define CHOLESKY(routine, n, nrhs, minors)                                                         \
    ((mb_operation){routine, MorseComplexDouble, .uplo = uplo, .sizes = {n, nrhs},                 \
                    .minors_before = (minors)})

int MORSE_zpotrf(MORSE_enum uplo, int n, MORSE_Complex64_t *A, int lda)
{
    return mb_form_on_arrays(__func__, CHOLESKY(MB_TILE_POTRF, n, 0, 0), MB_ARRAYS({A, lda}));
}

int MORSE_zpotrf_Tile(MORSE_enum uplo, MORSE_desc_t *A)
{
    return mb_form_on_descs(__func__, CHOLESKY(MB_TILE_POTRF, 0, 0, 0), MB_DESCS(A));
}

int MORSE_zpotrf_Tile_Async(MORSE_enum uplo, MORSE_desc_t *A, MORSE_sequence_t *sequence,
                            MORSE_request_t *request)
{
    return mb_form_async(__func__, CHOLESKY(MB_TILE_POTRF, 0, 0, 0), MB_DESCS(A), sequence,
                         request);
}

void MORSE_TASK_zpotrf(const MORSE_option_t *options, MORSE_enum uplo, int n, int nb,
                       const MORSE_desc_t *A, int Am, int An, int lda, int iinfo)
{
    (void)nb;
    mb_form_task(__func__, options, CHOLESKY(MB_TILE_POTRF, n, 0, iinfo),
                 MB_TILES({A, Am, An, lda}));
}

/* Defines MORSE_name, MORSE_name_Tile, MORSE_name_Tile_Async and MORSE_TASK_name. */
#define SOLVE_FORMS(name, routine)                                                                 \
    int MORSE_##name(MORSE_enum uplo, int n, int nrhs, MORSE_Complex64_t *A, int lda,              \
                     MORSE_Complex64_t *B, int ldb)                                                \
    {                                                                                              \
        return mb_form_on_arrays(__func__, CHOLESKY(routine, n, nrhs, 0),                          \
                                 MB_ARRAYS({A, lda}, {B, ldb}));                                   \
    }                                                                                              \
                                                                                                   \
    int MORSE_##name##_Tile(MORSE_enum uplo, MORSE_desc_t *A, MORSE_desc_t *B)                     \
    {                                                                                              \
        return mb_form_on_descs(__func__, CHOLESKY(routine, 0, 0, 0), MB_DESCS(A, B));             \
    }                                                                                              \
                                                                                                   \
    int MORSE_##name##_Tile_Async(MORSE_enum uplo, MORSE_desc_t *A, MORSE_desc_t *B,               \
                                  MORSE_sequence_t *sequence, MORSE_request_t *request)            \
    {                                                                                              \
        return mb_form_async(__func__, CHOLESKY(routine, 0, 0, 0), MB_DESCS(A, B), sequence,       \
                             request);                                                             \
    }                                                                                              \
                                                                                                   \
    void MORSE_TASK_##name(const MORSE_option_t *options, MORSE_enum uplo, int n, int nrhs,        \
                           int nb, const MORSE_desc_t *A, int Am, int An, int lda,                 \
                           const MORSE_desc_t *B, int Bm, int Bn, int ldb)                         \
    {                                                                                              \
        (void)nb;                                                                                  \
        mb_form_task(__func__, options, CHOLESKY(routine, n, nrhs, 0),                             \
                     MB_TILES({A, Am, An, lda}, {B, Bm, Bn, ldb}));                                \
    }

SOLVE_FORMS(zpotrs, MB_TILE_POTRS)
SOLVE_FORMS(zposv, MB_TILE_POSV)
