/* Positive definite systems in tiles, on the terms of zblas3.h.
 *
 * If the leading minor of order i is the first that is not definite, or holds NaN, a factorization
 * gives i on every rank. Column-major matrices are then unchanged, and the results in descriptors
 * are undefined. The forms that do not wait fail their sequence with i.
 * @precisions normal z -> s d c */
#pragma once

#include "morse/types.h"

/* Factors A = L L^H or U^H U in place. */
MORSE_EXTERN int MORSE_zpotrf(MORSE_enum uplo, int n, MORSE_Complex64_t *A, int lda);
MORSE_EXTERN int MORSE_zpotrf_Tile(MORSE_enum uplo, MORSE_desc_t *A);
MORSE_EXTERN int MORSE_zpotrf_Tile_Async(MORSE_enum uplo, MORSE_desc_t *A,
                                         MORSE_sequence_t *sequence, MORSE_request_t *request);

/* The same for one tile.
 * @param iinfo is added to the order of a minor that is not definite */
MORSE_EXTERN void MORSE_TASK_zpotrf(const MORSE_option_t *options, MORSE_enum uplo, int n, int nb,
                                    const MORSE_desc_t *A, int Am, int An, int lda, int iinfo);

/* Solves A X = B with potrf's factor. X replaces B. */
MORSE_EXTERN int MORSE_zpotrs(MORSE_enum uplo, int n, int nrhs, MORSE_Complex64_t *A, int lda,
                              MORSE_Complex64_t *B, int ldb);
MORSE_EXTERN int MORSE_zpotrs_Tile(MORSE_enum uplo, MORSE_desc_t *A, MORSE_desc_t *B);
MORSE_EXTERN int MORSE_zpotrs_Tile_Async(MORSE_enum uplo, MORSE_desc_t *A, MORSE_desc_t *B,
                                         MORSE_sequence_t *sequence, MORSE_request_t *request);
MORSE_EXTERN void MORSE_TASK_zpotrs(const MORSE_option_t *options, MORSE_enum uplo, int n, int nrhs,
                                    int nb, const MORSE_desc_t *A, int Am, int An, int lda,
                                    const MORSE_desc_t *B, int Bm, int Bn, int ldb);

/* potrf and then potrs. */
MORSE_EXTERN int MORSE_zposv(MORSE_enum uplo, int n, int nrhs, MORSE_Complex64_t *A, int lda,
                             MORSE_Complex64_t *B, int ldb);
MORSE_EXTERN int MORSE_zposv_Tile(MORSE_enum uplo, MORSE_desc_t *A, MORSE_desc_t *B);
MORSE_EXTERN int MORSE_zposv_Tile_Async(MORSE_enum uplo, MORSE_desc_t *A, MORSE_desc_t *B,
                                        MORSE_sequence_t *sequence, MORSE_request_t *request);
MORSE_EXTERN void MORSE_TASK_zposv(const MORSE_option_t *options, MORSE_enum uplo, int n, int nrhs,
                                   int nb, const MORSE_desc_t *A, int Am, int An, int lda,
                                   const MORSE_desc_t *B, int Bm, int Bn, int ldb);
