/* @precisions normal z -> s d c */
#include "api/zrescale.h"

#include "host/blas.h"
#include "host/zscalar.h"

magma_int_t mb_zrescale_host(int64_t n, magma_zscalar_t beta, const magmaDoubleComplex *y,
                             int64_t incy, magmaDoubleComplex *z, int64_t incz, magma_queue_t queue)
{
    (void)queue;
    const int64_t y0 = mb_origin(n, incy), z0 = mb_origin(n, incz);
#pragma omp parallel for if (n >= 8 * (int64_t)MB_PARALLEL_ELEMENTS)
    for (int64_t i = 0; i < n; i++)
        z[z0 + i * incz] = mb_zscalar_scaled(beta, y, y0 + i * incy);
    return MAGMA_SUCCESS;
}
