/* @precisions normal z -> s d c */
#include "spectral/zlascl.h"

mb_exponents mb_zlascl_within(mb_call *call, mb_zmatrix A, bool by_columns, int limit,
                              magma_zreal_t *negligible)
{
    if (A.m == 0 || A.n == 0)
        return (mb_exponents){0};
    const mb_exponents exponents = {
        mb_scratch(call, A.stack.count * (by_columns ? A.n : 1), sizeof(int)),
        by_columns ? A.n : 0};
    MB_RUN(call, mb_zlascl_within_cuda, mb_zlascl_within_host,
           &(mb_zlascl_args){A, exponents, limit, negligible});
    return exponents;
}

void mb_zlascl(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_exponents plus,
               mb_exponents minus)
{
    if (A.m > 0 && A.n > 0)
        MB_RUN(call, mb_zlascl_cuda, mb_zlascl_host, uplo, A, plus, minus);
}
