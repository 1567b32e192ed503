/* @precisions normal z -> s d c */
#include "magmablas/zheevr_drivers.h"

#include "common/dstaged.h"
#include "drivers/zdrivers.h"
#include "drivers/zheevx.h"
#include "eigen/zeigen.h"

/* The first 15 arguments of both. */
#define PROBLEM                                                                                    \
    {                                                                                              \
        jobz, range, uplo, mb_zmatrix_of(A, n, n, lda), vl, vu, il, iu, mout, w,                   \
            mb_zmatrix_of(Z, jobz == MagmaVec ? n : 0, n, ldz), .itype = 0                         \
    }

static magma_int_t check(const mb_zheevx_problem *p, bool is_query, magma_int_t status_of_rest)
{
    const bool idle = is_query || p->A.n == 0;
    magma_int_t status =
        MB_CHECK(mb_is_jobz(p->jobz), mb_is_range(p->range), mb_is_triangle(p->uplo), p->A.n >= 0,
                 MB_MATRIX_AT(MB_HOST, p->A, idle));
    if (!status)
        status = mb_zheevd_check_range(p->range, p->A.n, p->vl, p->vu, p->il, p->iu, 7);
    if (!status)
        status = MB_CHECK_FROM(12, p->mout || is_query, p->w || idle,
                               MB_MATRIX_AT(MB_HOST, p->Z, idle || p->Z.m == 0));
    return status ? status : status_of_rest;
}

/* What LAPACK's heevr needs, which is also enough for its heevx. */
enum { WORK_PER_ROW = MAGMA_Z_IS_COMPLEX ? 2 : 26, RWORK_PER_ROW = 24, IWORK_PER_ROW = 10 };

magma_int_t magma_zheevr(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n,
                         magmaDoubleComplex *A, magma_int_t lda, magma_zreal_t vl, magma_zreal_t vu,
                         magma_int_t il, magma_int_t iu, magma_zreal_t abstol, magma_int_t *mout,
                         magma_zreal_t *w, magmaDoubleComplex *Z, magma_int_t ldz,
                         magma_int_t *isuppz, magmaDoubleComplex *work, magma_int_t lwork,
                         magma_zreal_t *rwork, magma_int_t lrwork, magma_int_t *iwork,
                         magma_int_t liwork, magma_int_t *info)
{
    (void)abstol;
    const mb_zheevx_problem p = PROBLEM;
    const bool is_query = lwork == -1 || lrwork == -1 || liwork == -1;
    magma_int_t status = check(&p, is_query,
                               MB_CHECK_FROM(17, MB_WORKSPACE(work, lwork, n > 0, is_query), MB_ANY,
                                             is_query || lrwork >= 0,
                                             MB_WORKSPACE(iwork, liwork, n > 0, is_query), info));
    if (!status && !is_query)
        status = mb_zheevx_solve(&p);
    if (status < 0)
        return mb_report_info(__func__, status, info);
    if (isuppz && jobz == MagmaVec && !is_query)
        for (int64_t j = 0; j < *mout; j++) {
            isuppz[2 * j] = 1;
            isuppz[2 * j + 1] = n;
        }
    mb_zworkspace_report(work, is_query || lwork > 0, WORK_PER_ROW * (double)n);
    mb_dworkspace_report(rwork, is_query || lrwork > 0, RWORK_PER_ROW * (double)n);
    if (iwork && (is_query || liwork > 0))
        *iwork = mb_workspace_size(IWORK_PER_ROW * (double)n);
    return mb_report_info(__func__, status, info);
}

magma_int_t magma_zheevx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n,
                         magmaDoubleComplex *A, magma_int_t lda, magma_zreal_t vl, magma_zreal_t vu,
                         magma_int_t il, magma_int_t iu, magma_zreal_t abstol, magma_int_t *mout,
                         magma_zreal_t *w, magmaDoubleComplex *Z, magma_int_t ldz,
                         magmaDoubleComplex *work, magma_int_t lwork, magma_zreal_t *rwork,
                         magma_int_t *iwork, magma_int_t *ifail, magma_int_t *info)
{
    (void)abstol, (void)rwork, (void)iwork;
    const mb_zheevx_problem p = PROBLEM;
    const bool is_query = lwork == -1;
    magma_int_t status = check(&p, is_query,
                               MB_CHECK_FROM(16, MB_WORKSPACE(work, lwork, n > 0, is_query), MB_ANY,
                                             MB_ANY, MB_ANY, info));
    if (!status && !is_query)
        status = mb_zheevx_solve(&p);
    if (status < 0)
        return mb_report_info(__func__, status, info);
    if (ifail && jobz == MagmaVec && !is_query)
        for (int64_t j = 0; j < *mout; j++)
            ifail[j] = 0;
    mb_zworkspace_report(work, lwork != 0, WORK_PER_ROW * (double)n);
    return mb_report_info(__func__, status, info);
}
