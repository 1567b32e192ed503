/* Products and triangular solves in tiles, in the four forms of zsyr2k.h. A size that two
 * descriptors share must be cut into the same tiles in both, and the result must be a descriptor of
 * its own. Otherwise a call gives MORSE_ERR_ILLEGAL_VALUE.
 * @precisions normal z -> s d c */
#pragma once

#include "morse/types.h"

/* C = alpha op(A) op(B) + beta C, for an m x n C. */
MORSE_EXTERN int MORSE_zgemm(MORSE_enum transA, MORSE_enum transB, int m, int n, int k,
                             MORSE_Complex64_t alpha, MORSE_Complex64_t *A, int lda,
                             MORSE_Complex64_t *B, int ldb, MORSE_Complex64_t beta,
                             MORSE_Complex64_t *C, int ldc);
MORSE_EXTERN int MORSE_zgemm_Tile(MORSE_enum transA, MORSE_enum transB, MORSE_Complex64_t alpha,
                                  MORSE_desc_t *A, MORSE_desc_t *B, MORSE_Complex64_t beta,
                                  MORSE_desc_t *C);
MORSE_EXTERN int MORSE_zgemm_Tile_Async(MORSE_enum transA, MORSE_enum transB,
                                        MORSE_Complex64_t alpha, MORSE_desc_t *A, MORSE_desc_t *B,
                                        MORSE_Complex64_t beta, MORSE_desc_t *C,
                                        MORSE_sequence_t *sequence, MORSE_request_t *request);
MORSE_EXTERN void MORSE_TASK_zgemm(const MORSE_option_t *options, MORSE_enum transA,
                                   MORSE_enum transB, int m, int n, int k, int nb,
                                   MORSE_Complex64_t alpha, const MORSE_desc_t *A, int Am, int An,
                                   int lda, const MORSE_desc_t *B, int Bm, int Bn, int ldb,
                                   MORSE_Complex64_t beta, const MORSE_desc_t *C, int Cm, int Cn,
                                   int ldc);

/* Solves op(A) X = alpha B or X op(A) = alpha B, for a triangular A. X replaces the m x n B. */
MORSE_EXTERN int MORSE_ztrsm(MORSE_enum side, MORSE_enum uplo, MORSE_enum transA, MORSE_enum diag,
                             int m, int n, MORSE_Complex64_t alpha, MORSE_Complex64_t *A, int lda,
                             MORSE_Complex64_t *B, int ldb);
MORSE_EXTERN int MORSE_ztrsm_Tile(MORSE_enum side, MORSE_enum uplo, MORSE_enum transA,
                                  MORSE_enum diag, MORSE_Complex64_t alpha, MORSE_desc_t *A,
                                  MORSE_desc_t *B);
MORSE_EXTERN int MORSE_ztrsm_Tile_Async(MORSE_enum side, MORSE_enum uplo, MORSE_enum transA,
                                        MORSE_enum diag, MORSE_Complex64_t alpha, MORSE_desc_t *A,
                                        MORSE_desc_t *B, MORSE_sequence_t *sequence,
                                        MORSE_request_t *request);
MORSE_EXTERN void MORSE_TASK_ztrsm(const MORSE_option_t *options, MORSE_enum side, MORSE_enum uplo,
                                   MORSE_enum transA, MORSE_enum diag, int m, int n, int nb,
                                   MORSE_Complex64_t alpha, const MORSE_desc_t *A, int Am, int An,
                                   int lda, const MORSE_desc_t *B, int Bm, int Bn, int ldb);

/* C = alpha op(A) op(A)^T + beta C, on one triangle of C. */
MORSE_EXTERN int MORSE_zsyrk(MORSE_enum uplo, MORSE_enum trans, int n, int k,
                             MORSE_Complex64_t alpha, MORSE_Complex64_t *A, int lda,
                             MORSE_Complex64_t beta, MORSE_Complex64_t *C, int ldc);
MORSE_EXTERN int MORSE_zsyrk_Tile(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,
                                  MORSE_desc_t *A, MORSE_Complex64_t beta, MORSE_desc_t *C);
MORSE_EXTERN int MORSE_zsyrk_Tile_Async(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,
                                        MORSE_desc_t *A, MORSE_Complex64_t beta, MORSE_desc_t *C,
                                        MORSE_sequence_t *sequence, MORSE_request_t *request);
MORSE_EXTERN void MORSE_TASK_zsyrk(const MORSE_option_t *options, MORSE_enum uplo, MORSE_enum trans,
                                   int n, int k, int nb, MORSE_Complex64_t alpha,
                                   const MORSE_desc_t *A, int Am, int An, int lda,
                                   MORSE_Complex64_t beta, const MORSE_desc_t *C, int Cm, int Cn,
                                   int ldc);
