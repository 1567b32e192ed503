/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "common/zscaled.h"
#include "host/blas.h"

void mb_zrescale_host(mb_call *call, magmaDoubleComplex beta, mb_zvector y, mb_zvector z)
{
    (void)call;
#pragma omp parallel for if (z.n >= 8 * (int64_t)MB_PARALLEL_ELEMENTS)
    for (int64_t i = 0; i < z.n; i++)
        z.data[i * z.inc] = mb_zscaled_old(beta, y.data, i * y.inc);
}
