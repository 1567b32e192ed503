/* What lets one function be a driver's form for the host and that for the device.
 * @precisions normal z -> s d c */
#pragma once

#include "check.h"
#include "common/zstaged.h"
#include "magma/report.h"

/* Where the caller's matrices are. */
typedef enum { MB_HOST, MB_DEVICE } mb_place;

/* MB_MATRIX for either place. */
#define MB_MATRIX_AT(place, A, unused)                                                             \
    ((place) == MB_HOST ? (A).data || (unused) : MB_ARRAY(NULL, (A).data, unused)),                \
        mb_ld_holds((A).ld, (A).m)

/* For MB_CHECK: the two conditions on a workspace and its size. Only a query needs the array. */
#define MB_WORKSPACE(work, size, least, is_query)                                                  \
    (work) || !(is_query), (is_query) || (double)(size) >= (double)(least)

/* For a query. What is too large for an integer is of no use to LAPACK either. */
static inline magma_int_t mb_workspace_size(double size)
{
    return size >= 1 && size < ldexp(1, 8 * sizeof(magma_int_t) - 1) ? (magma_int_t)size : 1;
}

/* For work on A and this many right-hand sides. */
static inline mb_call *mb_zdrivers_begin(mb_driver *driver, mb_place place, mb_knob host_order,
                                         mb_zmatrix A, int64_t nrhs)
{
    const double work = (double)A.m * (double)A.n * ((double)mb_min(A.m, A.n) + 3 * (double)nrhs);
    return place == MB_DEVICE
               ? mb_driver_begin(driver)
               : mb_driver_begin_by_size(driver, host_order, MAGMA_Z_IS_COMPLEX ? 4 * work : work);
}

static inline mb_zmatrix mb_zdrivers_matrix(mb_driver *driver, mb_place place, magma_uplo_t uplo,
                                            mb_zmatrix A, mb_intent intent)
{
    return place == MB_DEVICE ? A : mb_zstaged_matrix(driver, uplo, A, intent);
}
