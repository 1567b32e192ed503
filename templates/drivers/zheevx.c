/* @precisions normal z -> s d c */
#include "drivers/zheevx.h"

#include "common/dstaged.h"
#include "drivers/zdrivers.h"
#include "eigen/zhegvd.h"

/* w and Z get only what was found, and the vectors must not fill A's other triangle. */
static void stage_and_solve(mb_driver *driver, const mb_zheevx_problem *p, magma_int_t *found)
{
    mb_call *call = &driver->call;
    const int64_t n = p->A.n;
    mb_zheevd_args a = {.jobz = p->jobz,
                        .uplo = p->uplo,
                        .range = mb_zheevd_range(p->range, n, p->vl, p->vu, p->il, p->iu)};
    a.A = mb_zstaged_matrix(driver, p->uplo, p->A, p->jobz == MagmaVec ? MB_IN | MB_APART : MB_IN);
    a.w = mb_dvector_scratch(call, n);
    a.found = mb_scratch(call, 1, sizeof *a.found);
    a.info = mb_driver_info(driver);
    if (p->itype)
        mb_zhegvd(call, p->itype, mb_zstaged_matrix(driver, p->uplo, p->B, MB_IN_OUT), &a);
    else
        mb_zheevd(call, &a);
    mb_call_fetch(call, found, a.found, sizeof *found);
    mb_dstaged_result(driver, MagmaFull, mb_dmatrix_of(a.w.data, n, 1, n),
                      mb_dmatrix_of(p->w, *found, 1, n));
    if (p->jobz == MagmaVec)
        mb_zstaged_result(driver, MagmaFull, a.A, mb_zmatrix_columns(p->Z, 0, *found));
}

magma_int_t mb_zheevx_solve(const mb_zheevx_problem *p)
{
    magma_int_t found = 0, status = 0;
    if (p->A.n > 0) {
        mb_driver driver;
        mb_zdrivers_begin(&driver, MB_HOST, MB_HOST_EIGEN_N, p->A, 0);
        do {
            stage_and_solve(&driver, p, &found);
        } while (mb_driver_retries_on_host(&driver));
        status = mb_driver_end(&driver);
    }
    if (status >= 0)
        *p->mout = found;
    return status;
}
