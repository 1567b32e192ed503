/* @precisions normal z -> s d c */
#include "api/zlarfg.h"

#include "api/zlaset.h"
#include "check.h"

magma_int_t mb_zlarfg(int64_t n, magmaDoubleComplex *alpha, magmaDoubleComplex *x, int64_t incx,
                      magmaDoubleComplex *tau, magma_queue_t queue)
{
    const magma_int_t status =
        MB_CHECK(n >= 0, alpha || n == 0, x || n <= 1, incx != 0, tau, queue);
    if (status)
        return status;
    if (n == 0)
        return mb_zlaset(MagmaFull, 1, 1, MAGMA_Z_ZERO, MAGMA_Z_ZERO, tau, 1, queue);
    /* Every element of x is treated alike, so their order does not matter. */
    return MB_SELECT(queue, mb_zlarfg_cuda, mb_zlarfg_host)(n, alpha, x, mb_abs(incx), tau, queue);
}
