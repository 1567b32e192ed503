/* The symmetric rank-2k update of magmablas_zsyr2k, in tiles.
 * @precisions normal z -> s d c */
#pragma once

#include "morse/types.h"

/* For column-major matrices in the host memory of rank 0; other ranks ignore the arrays and their
 * leading dimensions. Bad argument i gives -i. */
MORSE_EXTERN int MORSE_zsyr2k(MORSE_enum uplo, MORSE_enum trans, int n, int k,
                              MORSE_Complex64_t alpha, MORSE_Complex64_t *A, int lda,
                              MORSE_Complex64_t *B, int ldb, MORSE_Complex64_t beta,
                              MORSE_Complex64_t *C, int ldc);

/* C has square tiles. A and B have one shape and tile size, and are cut along n as C is; otherwise
 * the result is MORSE_ERR_ILLEGAL_VALUE. */
MORSE_EXTERN int MORSE_zsyr2k_Tile(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,
                                   MORSE_desc_t *A, MORSE_desc_t *B, MORSE_Complex64_t beta,
                                   MORSE_desc_t *C);

/* Returns once the tasks are submitted. A bad argument fails the sequence; a sequence that has
 * failed gives MORSE_ERR_SEQUENCE_FLUSHED. */
MORSE_EXTERN int MORSE_zsyr2k_Tile_Async(MORSE_enum uplo, MORSE_enum trans, MORSE_Complex64_t alpha,
                                         MORSE_desc_t *A, MORSE_desc_t *B, MORSE_Complex64_t beta,
                                         MORSE_desc_t *C, MORSE_sequence_t *sequence,
                                         MORSE_request_t *request);

/* One task, on tiles (Am, An), (Bm, Bn) and (Cm, Cn), which runs on the rank that owns the last.
 * nb is ignored. The leading dimensions are only checked, since a tile knows its own wherever it
 * is. A bad argument fails the sequence, with the code that the first form would give. */
MORSE_EXTERN void MORSE_TASK_zsyr2k(const MORSE_option_t *options, MORSE_enum uplo,
                                    MORSE_enum trans, int n, int k, int nb, MORSE_Complex64_t alpha,
                                    const MORSE_desc_t *A, int Am, int An, int lda,
                                    const MORSE_desc_t *B, int Bm, int Bn, int ldb,
                                    MORSE_Complex64_t beta, const MORSE_desc_t *C, int Cm, int Cn,
                                    int ldc);
