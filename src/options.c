#include "options.h"

#include <string.h>

int mb_constant(char letter, const char *letters, int first)
{
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? first + (int)(found - letters) / 2 : 0;
}

magma_uplo_t mb_uplo(char letter)
{
    return (magma_uplo_t)mb_constant(letter, "UuLl", MagmaUpper);
}

magma_trans_t mb_trans(char letter)
{
    return (magma_trans_t)mb_constant(letter, "NnTtCcRr", MagmaNoTrans);
}

magma_side_t mb_side(char letter)
{
    return (magma_side_t)mb_constant(letter, "LlRr", MagmaLeft);
}

magma_diag_t mb_diag(char letter)
{
    return (magma_diag_t)mb_constant(letter, "NnUu", MagmaNonUnit);
}
