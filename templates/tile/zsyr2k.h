/* The symmetric or Hermitian rank-2k update behind the tile layer's public forms.
 * @precisions normal z -> s d c */
#pragma once

#include <complex.h>

#include "blas/zsyr2k.h"
#include "tile/desc.h"

/* A descriptor that is none is NULL. */
typedef struct {
    magma_uplo_t uplo;
    magma_trans_t trans;
    magmaDoubleComplex alpha;
    mb_desc *A, *B;
    magmaDoubleComplex beta;
    mb_desc *C;
    bool hermitian;
} mb_zsyr2k_tiles;

/* These check their arguments, and return the same status on every rank. */
int mb_zsyr2k_lapack_layout(mb_zsyr2k_args args);
int mb_zsyr2k_tile(const mb_zsyr2k_tiles *update);
int mb_zsyr2k_tile_async(const mb_zsyr2k_tiles *update, MORSE_sequence_t *sequence,
                         MORSE_request_t *request);
/* The update's arrays are ignored. The status is this rank's. */
int mb_zsyr2k_task(const MORSE_option_t *options, mb_zsyr2k_args args, mb_tile_id A, mb_tile_id B,
                   mb_tile_id C);

/* Submits the tasks of a checked update. */
void mb_zsyr2k_loop(const mb_zsyr2k_tiles *update, MORSE_option_t options);

static inline magmaDoubleComplex mb_zsyr2k_scalar(MORSE_Complex64_t value)
{
    return MAGMA_Z_MAKE(creal(value), cimag(value));
}
