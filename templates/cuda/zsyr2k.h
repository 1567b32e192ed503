/* The GPU's ways to a rank-2k update, beside cuBLAS's own.
 * @precisions normal z -> s d c */
#pragma once

#include "api/zsyr2k.h"

MAGMA_EXTERN mb_zsyr2k_backend mb_zsyr2k_one_pass;
MAGMA_EXTERN mb_zsyr2k_backend mb_zsyr2k_by_square;
