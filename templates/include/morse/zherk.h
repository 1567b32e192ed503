/* The Hermitian rank-k update in tiles, on the terms of zblas3.h.
 * @precisions normal z -> c */
#pragma once

#include "morse/types.h"

/* C = alpha op(A) op(A)^H + beta C, on one triangle of C. */
MORSE_EXTERN int MORSE_zherk(MORSE_enum uplo, MORSE_enum trans, int n, int k, MORSE_zreal_t alpha,
                             MORSE_Complex64_t *A, int lda, MORSE_zreal_t beta,
                             MORSE_Complex64_t *C, int ldc);
MORSE_EXTERN int MORSE_zherk_Tile(MORSE_enum uplo, MORSE_enum trans, MORSE_zreal_t alpha,
                                  MORSE_desc_t *A, MORSE_zreal_t beta, MORSE_desc_t *C);
MORSE_EXTERN int MORSE_zherk_Tile_Async(MORSE_enum uplo, MORSE_enum trans, MORSE_zreal_t alpha,
                                        MORSE_desc_t *A, MORSE_zreal_t beta, MORSE_desc_t *C,
                                        MORSE_sequence_t *sequence, MORSE_request_t *request);
MORSE_EXTERN void MORSE_TASK_zherk(const MORSE_option_t *options, MORSE_enum uplo, MORSE_enum trans,
                                   int n, int k, int nb, MORSE_zreal_t alpha, const MORSE_desc_t *A,
                                   int Am, int An, int lda, MORSE_zreal_t beta,
                                   const MORSE_desc_t *C, int Cm, int Cn, int ldc);
