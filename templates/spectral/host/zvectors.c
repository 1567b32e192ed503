/* @precisions normal z -> c */
#include "spectral/zvectors.h"

void mb_zvectors_widen_host(mb_call *call, mb_dmatrix from, mb_zmatrix to)
{
    (void)call;
    for (int64_t j = 0; j < to.n; j++)
        for (int64_t i = 0; i < to.m; i++)
            to.data[i + j * to.ld] = MAGMA_Z_MAKE(from.data[i + j * from.ld], 0);
}
