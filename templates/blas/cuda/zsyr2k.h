/* The GPU's ways to a rank-2k update, beside cuBLAS's own.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zsyr2k.h"

MAGMA_EXTERN mb_zsyr2k_t mb_zsyr2k_one_pass;
MAGMA_EXTERN mb_zsyr2k_t mb_zsyr2k_by_square;

/* The largest k that takes the one-pass kernel. */
MAGMA_EXTERN int64_t mb_zsyr2k_pass_limit(int64_t n, int arch);
/* Whether that kernel takes small tiles. */
MAGMA_EXTERN bool mb_zsyr2k_is_small(int64_t n, int64_t k, int arch);
