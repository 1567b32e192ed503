/* @precisions normal z -> s d c */
#include "magmablas/zhegvd.h"

#include "blas/zblas3.h"
#include "check.h"
#include "cholesky/zcholesky.h"
#include "eigen/zhegvd.h"
#include "magma/report.h"

/* The host never learns of a bad B. The steps after it then run on NaN, on which they all end. */
static void solve(mb_call *call, int64_t itype, mb_zmatrix B, const mb_zheevd_args *a)
{
    magma_int_t *bad_minor = mb_scratch(call, B.stack.count, sizeof *bad_minor);
    mb_zpotrf(call, a->uplo, B, bad_minor);
    mb_zhegst(call, itype, a->uplo, a->A, B);
    mb_zheevd(call, a);
    MB_RUN(call, mb_zhegvd_overrule_cuda, mb_zhegvd_overrule_host, bad_minor, B, a);
    if (a->jobz != MagmaVec)
        return;
    /* x = L^-H y, or L y for itype 3. */
    const magma_trans_t trans =
        (itype == 3) == (a->uplo == MagmaLower) ? MagmaNoTrans : MagmaConjTrans;
    (itype == 3 ? mb_ztrmm : mb_ztrsm)(call, MagmaLeft, a->uplo, trans, MagmaNonUnit, MAGMA_Z_ONE,
                                       B, mb_zmatrix_columns(a->A, 0, a->range.count));
}

typedef struct {
    int64_t itype;
    mb_zmatrix B;
    const mb_zheevd_args *of_A;
} problems;

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const problems *p = arguments;
    const mb_zheevd_args a = mb_zheevd_chunk(*p->of_A, chunk);
    solve(call, p->itype, mb_zmatrix_chunk(p->B, chunk), &a);
}

void mb_zhegvd(mb_call *call, int64_t itype, mb_zmatrix B, const mb_zheevd_args *a)
{
    /* For these orders, heevd only reports. */
    if (call->status || B.n == 0 || B.n > MB_EIGEN_LARGEST_N)
        mb_zheevd(call, a);
    else
        mb_in_chunks(call, B.stack.count, mb_zhetrd_cost(call, a->A), solve_chunk,
                     &(problems){itype, B, a});
}

magma_int_t magmablas_zhegvd(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                             magma_int_t lddb, magma_zreal_t *dw, magma_int_t *dinfo,
                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, n, lddb);
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_itype(itype), mb_is_jobz(jobz), mb_is_triangle(uplo), n >= 0,
                        MB_MATRIX(queue, A, n == 0), MB_MATRIX(queue, B, n == 0),
                        MB_ARRAY(queue, dw, n == 0), MB_ARRAY(queue, dinfo, false), queue));
    if (!call.status)
        mb_zhegvd(&call, itype, B,
                  &(mb_zheevd_args){.jobz = jobz,
                                    .uplo = uplo,
                                    .A = A,
                                    .range = {.count = n},
                                    .w = mb_dvector_of(dw, n, 1),
                                    .info = dinfo});
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magmablas_zhegvdx(magma_int_t itype, magma_vec_t jobz, magma_range_t range,
                              magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                              magma_int_t ldda, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                              magma_zreal_t vl, magma_zreal_t vu, magma_int_t il, magma_int_t iu,
                              magma_int_t *dmout, magma_zreal_t *dw, magma_int_t *dinfo,
                              magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, n, lddb);
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_itype(itype), mb_is_jobz(jobz), mb_is_range(range),
                                      mb_is_triangle(uplo), n >= 0, MB_MATRIX(queue, A, n == 0),
                                      MB_MATRIX(queue, B, n == 0)));
    mb_note(&call, mb_zheevd_check_range(range, n, vl, vu, il, iu, 10));
    mb_note(&call, MB_CHECK_FROM(14, MB_ARRAY(queue, dmout, false), MB_ARRAY(queue, dw, n == 0),
                                 MB_ARRAY(queue, dinfo, false), queue));
    if (!call.status)
        mb_zhegvd(&call, itype, B,
                  &(mb_zheevd_args){.jobz = jobz,
                                    .uplo = uplo,
                                    .A = A,
                                    .range = mb_zheevd_range(range, n, vl, vu, il, iu),
                                    .w = mb_dvector_of(dw, n, 1),
                                    .info = dinfo,
                                    .found = dmout});
    return mb_report(__func__, mb_call_end(&call));
}
