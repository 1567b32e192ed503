/* Option constants: their letters, and which are valid. */
#pragma once

#include <stdbool.h>

#include "magma_types.h"

/* The constant for a letter of either case, or 0. */
magma_uplo_t mb_uplo(char letter);
magma_trans_t mb_trans(char letter);
magma_side_t mb_side(char letter);
magma_diag_t mb_diag(char letter);

static inline bool mb_is_trans(magma_trans_t trans)
{
    return trans >= MagmaNoTrans && trans <= MagmaConjNoTrans;
}

static inline bool mb_transposes(magma_trans_t trans)
{
    return trans == MagmaTrans || trans == MagmaConjTrans;
}

static inline bool mb_conjugates(magma_trans_t trans)
{
    return trans == MagmaConjTrans || trans == MagmaConjNoTrans;
}

static inline bool mb_is_triangle(magma_uplo_t uplo)
{
    return uplo == MagmaLower || uplo == MagmaUpper;
}
