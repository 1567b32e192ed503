/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "common/zscaled.h"
#include "host/blas.h"

void mb_zrescale_host(mb_call *call, magmaDoubleComplex beta, mb_zvector y, mb_zvector z)
{
    (void)call;
    MB_EACH(i, z.n, z.n >= 8 * (int64_t)MB_PARALLEL_ELEMENTS,
            z.data[i * z.inc] = mb_zscaled_old(beta, y.data, i * y.inc));
}
