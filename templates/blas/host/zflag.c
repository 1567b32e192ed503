/* @precisions normal z -> s d c */
#include "blas/zblas.h"

void mb_zflag_beyond_host(mb_call *call, mb_zmatrix A, magma_zreal_t limit, magma_int_t *info)
{
    (void)call;
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i < A.m; i++)
            if (mb_zflag_is_beyond(A.data[i + j * A.ld], limit))
                *info = 1;
}
