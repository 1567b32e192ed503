/* One task each. Arguments are not checked.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zsyr2k.h"
#include "tile/desc.h"

/* The update, whose views give only the sizes, on these tiles. */
void mb_zcodelets_syr2k(const MORSE_option_t *options, const mb_zsyr2k_args *update, mb_tile_id A,
                        mb_tile_id B, mb_tile_id C);

/* C = alpha op(A) op(B) + beta C on whole tiles. */
void mb_zcodelets_gemm(const MORSE_option_t *options, magma_trans_t transa, magma_trans_t transb,
                       magmaDoubleComplex alpha, mb_tile_id A, mb_tile_id B,
                       magmaDoubleComplex beta, mb_tile_id C);

/* C = beta C, as mb_ztrscale. */
void mb_zcodelets_scale(const MORSE_option_t *options, magma_uplo_t uplo, magmaDoubleComplex beta,
                        bool hermitian, mb_tile_id C);

/* Runs the products once on n x n zeros, if there is room. */
void mb_zcodelets_warm_up(magma_queue_t queue, int n);
