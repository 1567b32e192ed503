/* The device's twin of a driver's array on the host.
 * @precisions normal z -> s d c */
#pragma once

#include "driver.h"
#include "view.h"

static inline mb_zmatrix mb_zstaged_matrix(mb_driver *driver, mb_zmatrix host, mb_intent intent)
{
    const mb_zmatrix A = mb_zmatrix_scratch(&driver->call, host.m, host.n);
    const int64_t size = sizeof *A.data;
    mb_stage(driver, host.data, host.ld * size, A.data, A.ld * size, A.m * size, A.n, intent);
    return A;
}

static inline mb_zvector mb_zstaged_vector(mb_driver *driver, magmaDoubleComplex *host, int64_t n,
                                           mb_intent intent)
{
    return mb_zmatrix_column(mb_zstaged_matrix(driver, mb_zmatrix_of(host, n, 1, n), intent), 0);
}
