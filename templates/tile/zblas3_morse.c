/* MORSE's four forms of the routines of BLAS.
 * @precisions normal z -> s d c */
#include "tile/forms.h"

#define GEMM(m, n, k)                                                                              \
    ((mb_operation){MB_TILE_GEMM, MorseComplexDouble, .trans = transA, .transb = transB,           \
                    .sizes = {m, n, k}, .alpha = alpha, .beta = beta})

int MORSE_zgemm(MORSE_enum transA, MORSE_enum transB, int m, int n, int k, MORSE_Complex64_t alpha,
                MORSE_Complex64_t *A, int lda, MORSE_Complex64_t *B, int ldb,
                MORSE_Complex64_t beta, MORSE_Complex64_t *C, int ldc)
{
    return mb_form_on_arrays(__func__, GEMM(m, n, k), MB_ARRAYS({A, lda}, {B, ldb}, {C, ldc}));
}

int MORSE_zgemm_Tile(MORSE_enum transA, MORSE_enum transB, MORSE_Complex64_t alpha, MORSE_desc_t *A,
                     MORSE_desc_t *B, MORSE_Complex64_t beta, MORSE_desc_t *C)
{
    return mb_form_on_descs(__func__, GEMM(0, 0, 0), MB_DESCS(A, B, C));
}

int MORSE_zgemm_Tile_Async(MORSE_enum transA, MORSE_enum transB, MORSE_Complex64_t alpha,
                           MORSE_desc_t *A, MORSE_desc_t *B, MORSE_Complex64_t beta,
                           MORSE_desc_t *C, MORSE_sequence_t *sequence, MORSE_request_t *request)
{
    return mb_form_async(__func__, GEMM(0, 0, 0), MB_DESCS(A, B, C), sequence, request);
}

void MORSE_TASK_zgemm(const MORSE_option_t *options, MORSE_enum transA, MORSE_enum transB, int m,
                      int n, int k, int nb, MORSE_Complex64_t alpha, const MORSE_desc_t *A, int Am,
                      int An, int lda, const MORSE_desc_t *B, int Bm, int Bn, int ldb,
                      MORSE_Complex64_t beta, const MORSE_desc_t *C, int Cm, int Cn, int ldc)
{
    (void)nb;
    mb_form_task(__func__, options, GEMM(m, n, k),
                 MB_TILES({A, Am, An, lda}, {B, Bm, Bn, ldb}, {C, Cm, Cn, ldc}));
}

#define TRSM(m, n)                                                                                 \
    ((mb_operation){MB_TILE_TRSM, MorseComplexDouble, .side = side, .uplo = uplo, .trans = transA, \
                    .diag = diag, .sizes = {m, n}, .alpha = alpha})

int MORSE_ztrsm(MORSE_enum side, MORSE_enum uplo, MORSE_enum transA, MORSE_enum diag, int m, int n,
                MORSE_Complex64_t alpha, MORSE_Complex64_t *A, int lda, MORSE_Complex64_t *B,
                int ldb)
{
    return mb_form_on_arrays(__func__, TRSM(m, n), MB_ARRAYS({A, lda}, {B, ldb}));
}

int MORSE_ztrsm_Tile(MORSE_enum side, MORSE_enum uplo, MORSE_enum transA, MORSE_enum diag,
                     MORSE_Complex64_t alpha, MORSE_desc_t *A, MORSE_desc_t *B)
{
    return mb_form_on_descs(__func__, TRSM(0, 0), MB_DESCS(A, B));
}

int MORSE_ztrsm_Tile_Async(MORSE_enum side, MORSE_enum uplo, MORSE_enum transA, MORSE_enum diag,
                           MORSE_Complex64_t alpha, MORSE_desc_t *A, MORSE_desc_t *B,
                           MORSE_sequence_t *sequence, MORSE_request_t *request)
{
    return mb_form_async(__func__, TRSM(0, 0), MB_DESCS(A, B), sequence, request);
}

void MORSE_TASK_ztrsm(const MORSE_option_t *options, MORSE_enum side, MORSE_enum uplo,
                      MORSE_enum transA, MORSE_enum diag, int m, int n, int nb,
                      MORSE_Complex64_t alpha, const MORSE_desc_t *A, int Am, int An, int lda,
                      const MORSE_desc_t *B, int Bm, int Bn, int ldb)
{
    (void)nb;
    mb_form_task(__func__, options, TRSM(m, n), MB_TILES({A, Am, An, lda}, {B, Bm, Bn, ldb}));
}

#define UPDATE(routine, hermitian, n, k)                                                           \
    ((mb_operation){routine, MorseComplexDouble, hermitian, .uplo = uplo, .trans = trans,          \
                    .sizes = {n, k}, .alpha = alpha, .beta = beta})

/* These define MORSE_name, MORSE_name_Tile, MORSE_name_Tile_Async and MORSE_TASK_name. */
#define RANK_K_FORMS(name, scalar, hermitian)                                                      \
    int MORSE_##name(MORSE_enum uplo, MORSE_enum trans, int n, int k, scalar alpha,                \
                     MORSE_Complex64_t *A, int lda, scalar beta, MORSE_Complex64_t *C, int ldc)    \
    {                                                                                              \
        return mb_form_on_arrays(__func__, UPDATE(MB_TILE_SYRK, hermitian, n, k),                  \
                                 MB_ARRAYS({A, lda}, {C, ldc}));                                   \
    }                                                                                              \
                                                                                                   \
    int MORSE_##name##_Tile(MORSE_enum uplo, MORSE_enum trans, scalar alpha, MORSE_desc_t *A,      \
                            scalar beta, MORSE_desc_t *C)                                          \
    {                                                                                              \
        return mb_form_on_descs(__func__, UPDATE(MB_TILE_SYRK, hermitian, 0, 0), MB_DESCS(A, C));  \
    }                                                                                              \
                                                                                                   \
    int MORSE_##name##_Tile_Async(MORSE_enum uplo, MORSE_enum trans, scalar alpha,                 \
                                  MORSE_desc_t *A, scalar beta, MORSE_desc_t *C,                   \
                                  MORSE_sequence_t *sequence, MORSE_request_t *request)            \
    {                                                                                              \
        return mb_form_async(__func__, UPDATE(MB_TILE_SYRK, hermitian, 0, 0), MB_DESCS(A, C),      \
                             sequence, request);                                                   \
    }                                                                                              \
                                                                                                   \
    void MORSE_TASK_##name(const MORSE_option_t *options, MORSE_enum uplo, MORSE_enum trans,       \
                           int n, int k, int nb, scalar alpha, const MORSE_desc_t *A, int Am,      \
                           int An, int lda, scalar beta, const MORSE_desc_t *C, int Cm, int Cn,    \
                           int ldc)                                                                \
    {                                                                                              \
        (void)nb;                                                                                  \
        mb_form_task(__func__, options, UPDATE(MB_TILE_SYRK, hermitian, n, k),                     \
                     MB_TILES({A, Am, An, lda}, {C, Cm, Cn, ldc}));                                \
    }

#define RANK_2K_FORMS(name, beta_type, hermitian)                                                  \
    int MORSE_##name(MORSE_enum uplo, MORSE_enum trans, int n, int k, MORSE_Complex64_t alpha,     \
                     MORSE_Complex64_t *A, int lda, MORSE_Complex64_t *B, int ldb, beta_type beta, \
                     MORSE_Complex64_t *C, int ldc)                                                \
    {                                                                                              \
        return mb_form_on_arrays(__func__, UPDATE(MB_TILE_SYR2K, hermitian, n, k),                 \
                                 MB_ARRAYS({A, lda}, {B, ldb}, {C, ldc}));                         \
    }                                                                                              \
                                                                                                   \
    int MORSE_##name##_Tile(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,            \
                            MORSE_desc_t *A, MORSE_desc_t *B, beta_type beta, MORSE_desc_t *C)     \
    {                                                                                              \
        return mb_form_on_descs(__func__, UPDATE(MB_TILE_SYR2K, hermitian, 0, 0),                  \
                                MB_DESCS(A, B, C));                                                \
    }                                                                                              \
                                                                                                   \
    int MORSE_##name##_Tile_Async(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,      \
                                  MORSE_desc_t *A, MORSE_desc_t *B, beta_type beta,                \
                                  MORSE_desc_t *C, MORSE_sequence_t *sequence,                     \
                                  MORSE_request_t *request)                                        \
    {                                                                                              \
        return mb_form_async(__func__, UPDATE(MB_TILE_SYR2K, hermitian, 0, 0), MB_DESCS(A, B, C),  \
                             sequence, request);                                                   \
    }                                                                                              \
                                                                                                   \
    void MORSE_TASK_##name(const MORSE_option_t *options, MORSE_enum uplo, MORSE_enum trans,       \
                           int n, int k, int nb, MORSE_Complex64_t alpha, const MORSE_desc_t *A,   \
                           int Am, int An, int lda, const MORSE_desc_t *B, int Bm, int Bn,         \
                           int ldb, beta_type beta, const MORSE_desc_t *C, int Cm, int Cn,         \
                           int ldc)                                                                \
    {                                                                                              \
        (void)nb;                                                                                  \
        mb_form_task(__func__, options, UPDATE(MB_TILE_SYR2K, hermitian, n, k),                    \
                     MB_TILES({A, Am, An, lda}, {B, Bm, Bn, ldb}, {C, Cm, Cn, ldc}));              \
    }

RANK_K_FORMS(zsyrk, MORSE_Complex64_t, false)
RANK_2K_FORMS(zsyr2k, MORSE_Complex64_t, false)
#if MAGMA_Z_IS_COMPLEX
RANK_K_FORMS(zherk, MORSE_zreal_t, true)
RANK_2K_FORMS(zher2k, MORSE_zreal_t, true)
#endif
