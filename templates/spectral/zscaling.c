/* @precisions normal z -> s d c */
#include "spectral/zscaling.h"

mb_zscaling mb_zscaling_of(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, int power, mb_zmatrix L)
{
    mb_zscaling s = {.uplo = uplo, .A = A, .power = power, .L = L};
    s.exponents = mb_scratch(call, A.n * A.stack.count, sizeof *s.exponents);
    s.ends = mb_scratch(call, A.n * A.stack.count, sizeof *s.ends);
    s.negligible = mb_scratch(call, A.stack.count, sizeof *s.negligible);
    return s;
}
