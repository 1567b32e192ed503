/* The Hermitian rank-2k update of magmablas_zher2k, in the forms of zsyr2k.h.
 * @precisions normal z -> c */
#pragma once

#include "morse/types.h"

MORSE_EXTERN int MORSE_zher2k(MORSE_enum uplo, MORSE_enum trans, int n, int k,
                              MORSE_Complex64_t alpha, MORSE_Complex64_t *A, int lda,
                              MORSE_Complex64_t *B, int ldb, MORSE_zreal_t beta,
                              MORSE_Complex64_t *C, int ldc);

MORSE_EXTERN int MORSE_zher2k_Tile(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,
                                   MORSE_desc_t *A, MORSE_desc_t *B, MORSE_zreal_t beta,
                                   MORSE_desc_t *C);

MORSE_EXTERN int MORSE_zher2k_Tile_Async(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,
                                         MORSE_desc_t *A, MORSE_desc_t *B, MORSE_zreal_t beta,
                                         MORSE_desc_t *C, MORSE_sequence_t *sequence,
                                         MORSE_request_t *request);

MORSE_EXTERN void MORSE_TASK_zher2k(const MORSE_option_t *options, MORSE_enum uplo,
                                    MORSE_enum trans, int n, int k, int nb, MORSE_Complex64_t alpha,
                                    const MORSE_desc_t *A, int Am, int An, int lda,
                                    const MORSE_desc_t *B, int Bm, int Bn, int ldb,
                                    MORSE_zreal_t beta, const MORSE_desc_t *C, int Cm, int Cn,
                                    int ldc);
