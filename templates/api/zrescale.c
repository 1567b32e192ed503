/* @precisions normal z -> s d c */
#include "api/zrescale.h"

magma_int_t mb_zrescale(int64_t n, magma_zscalar_t beta, const magmaDoubleComplex *y, int64_t incy,
                        magmaDoubleComplex *z, int64_t incz, magma_queue_t queue)
{
    if (n == 0 || (z == y && MAGMA_Z_EQUAL(beta, MAGMA_Z_ONE)))
        return MAGMA_SUCCESS;
    return MB_SELECT(queue, mb_zrescale_cuda, mb_zrescale_host)(n, beta, y, incy, z, incz, queue);
}
