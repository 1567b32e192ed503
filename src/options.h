/* Option constants: their letters, and which are valid. */
#pragma once

#include <stdbool.h>

#include "magma_types.h"

/* The constant for a letter of either case, or 0. `letters` has two spellings of each constant from
 * `first` on. */
int mb_constant(char letter, const char *letters, int first);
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

static inline magma_uplo_t mb_transposed_part(magma_uplo_t uplo)
{
    return uplo == MagmaLower ? MagmaUpper : uplo == MagmaUpper ? MagmaLower : uplo;
}

static inline bool mb_is_side(magma_side_t side)
{
    return side == MagmaLeft || side == MagmaRight;
}

static inline bool mb_is_diag(magma_diag_t diag)
{
    return diag == MagmaNonUnit || diag == MagmaUnit;
}

/* The three that BLAS has. */
static inline bool mb_is_blas_trans(magma_trans_t trans)
{
    return trans == MagmaNoTrans || mb_transposes(trans);
}

static inline bool mb_is_itype(magma_int_t itype)
{
    return itype >= 1 && itype <= 3;
}

static inline bool mb_is_direct(magma_direct_t direct)
{
    return direct == MagmaForward || direct == MagmaBackward;
}

static inline bool mb_is_storev(magma_storev_t storev)
{
    return storev == MagmaColumnwise || storev == MagmaRowwise;
}

static inline bool mb_is_jobz(magma_vec_t jobz)
{
    return jobz == MagmaNoVec || jobz == MagmaVec;
}

static inline bool mb_is_range(magma_range_t range)
{
    return range >= MagmaRangeAll && range <= MagmaRangeI;
}

/* Whether op(Q) is Q or its adjoint. */
static inline bool mb_is_plain_or_adjoint(magma_trans_t trans, bool is_complex)
{
    return trans == MagmaNoTrans || trans == MagmaConjTrans || (trans == MagmaTrans && !is_complex);
}
