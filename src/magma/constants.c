#include "magma_auxiliary.h"
#include "options.h"

magma_uplo_t magma_uplo_const(char letter)
{
    const magma_uplo_t uplo = mb_uplo(letter);
    return uplo ? uplo : MagmaFull;
}

magma_trans_t magma_trans_const(char letter)
{
    return mb_trans(letter);
}

magma_side_t magma_side_const(char letter)
{
    return mb_side(letter);
}

magma_diag_t magma_diag_const(char letter)
{
    return mb_diag(letter);
}

const char *lapack_uplo_const(magma_uplo_t uplo)
{
    static const char *const words[] = {"Upper", "Lower", "General"};
    return uplo >= MagmaUpper && uplo <= MagmaFull ? words[uplo - MagmaUpper] : "";
}

const char *lapack_trans_const(magma_trans_t trans)
{
    static const char *const words[] = {"No transpose", "Transpose", "Conjugate transpose", "R"};
    return trans >= MagmaNoTrans && trans <= MagmaConjNoTrans ? words[trans - MagmaNoTrans] : "";
}

const char *lapack_side_const(magma_side_t side)
{
    return side == MagmaLeft ? "Left" : side == MagmaRight ? "Right" : "";
}

const char *lapack_diag_const(magma_diag_t diag)
{
    return diag == MagmaNonUnit ? "Non-unit" : diag == MagmaUnit ? "Unit" : "";
}
