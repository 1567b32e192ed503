/* The device's twin of a driver's array on the host, and what else drivers share.
 * @precisions normal z -> s d c */
#pragma once

#include "driver.h"
#include "view.h"

static inline mb_array mb_zstaged_array(magma_uplo_t uplo, mb_zmatrix A)
{
    return (mb_array){.data = (char *)A.data,
                      .m = A.m,
                      .n = A.n,
                      .ld = A.ld,
                      .size = sizeof *A.data,
                      .uplo = uplo};
}

/* Of a triangle's twin, the other triangle may hold anything. */
static inline mb_zmatrix mb_zstaged_matrix(mb_driver *driver, magma_uplo_t uplo, mb_zmatrix host,
                                           mb_intent intent)
{
    const mb_array twin = mb_stage(driver, mb_zstaged_array(uplo, host), intent);
    return mb_zmatrix_of((magmaDoubleComplex *)twin.data, twin.m, twin.n, twin.ld);
}

static inline mb_zvector mb_zstaged_vector(mb_driver *driver, magmaDoubleComplex *host, int64_t n,
                                           mb_intent intent)
{
    return mb_zmatrix_column(
        mb_zstaged_matrix(driver, MagmaFull, mb_zmatrix_of(host, n, 1, n), intent), 0);
}

static inline void mb_zstaged_result(mb_driver *driver, magma_uplo_t uplo, mb_zmatrix twin,
                                     mb_zmatrix host)
{
    mb_stage_result(driver, mb_zstaged_array(uplo, twin), mb_zstaged_array(uplo, host));
}

/* Answers a workspace query, if there is a place for that. A float may have to round the size up.
 */
static inline void mb_zworkspace_report(mb_zelement *work, bool has_room, double size)
{
    if (!work || !has_room)
        return;
    const magma_zreal_t near = (magma_zreal_t)fmax(1, size);
    *work = MAGMA_Z_MAKE(near < size ? nextafterf((float)near, INFINITY) : near, 0);
}
