/* The drivers for eigenproblems. One function serves them all: their lists of arguments are parts
 * of one list.
 * @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zheevd_drivers.h"

#include "common/dstaged.h"
#include "drivers/zdrivers.h"
#include "eigen/zhegvd.h"

typedef struct {
    magma_range_t range;
    magma_zreal_t vl, vu;
    magma_int_t il, iu, *mout;
} selection;

typedef struct {
    mb_zelement *work;
    magma_zreal_t *rwork;
    magma_int_t *iwork, lwork, lrwork, liwork, *info;
} workspace;

/* What is a pointer here, only some forms have. */
typedef struct {
    const magma_int_t *ngpu, *itype;
    magma_vec_t jobz;
    magma_uplo_t uplo;
    mb_zmatrix A, B; /* B goes with itype */
    const selection *selected;
    magma_zreal_t *w;
    const magma_int_t *ldwa; /* with it, A is on the device */
    workspace space;
} problem;

/* The end of every list of arguments. */
#if MAGMA_Z_IS_COMPLEX
#define WORKSPACE_PARAMETERS                                                                       \
    magmaDoubleComplex *work, magma_int_t lwork, magma_zreal_t *rwork, magma_int_t lrwork,         \
        magma_int_t *iwork, magma_int_t liwork, magma_int_t *info
#define WORKSPACE                                                                                  \
    {                                                                                              \
        work, rwork, iwork, lwork, lrwork, liwork, info                                            \
    }
#else
#define WORKSPACE_PARAMETERS                                                                       \
    magmaDoubleComplex *work, magma_int_t lwork, magma_int_t *iwork, magma_int_t liwork,           \
        magma_int_t *info
#define WORKSPACE                                                                                  \
    {                                                                                              \
        work, NULL, iwork, lwork, 1, liwork, info                                                  \
    }
#endif

static bool is_query(const workspace *s)
{
    return s->lwork == -1 || s->lrwork == -1 || s->liwork == -1;
}

/* Counts through a list of arguments, and keeps the code of the first bad one. */
typedef struct {
    int next;
    magma_int_t status;
} checker;

static void add_checks(checker *c, magma_int_t status, int count)
{
    if (!c->status)
        c->status = status;
    c->next += count;
}

#define CHECK_NEXT(c, ...)                                                                         \
    add_checks(c, MB_CHECK_FROM((c)->next, __VA_ARGS__), sizeof((const bool[]){__VA_ARGS__}))

static magma_int_t check(const problem *p)
{
    const workspace *s = &p->space;
    const selection *x = p->selected;
    const int64_t n = p->A.n, least = n > 0;
    const bool query = is_query(s), idle = query || n == 0;
    checker c = {.next = 1};
    if (p->ngpu)
        CHECK_NEXT(&c, *p->ngpu >= 0);
    if (p->itype)
        CHECK_NEXT(&c, mb_is_itype(*p->itype));
    CHECK_NEXT(&c, mb_is_jobz(p->jobz));
    if (x)
        CHECK_NEXT(&c, mb_is_range(x->range));
    CHECK_NEXT(&c, mb_is_triangle(p->uplo), n >= 0,
               MB_MATRIX_AT(p->ldwa ? MB_DEVICE : MB_HOST, p->A, idle));
    if (p->itype)
        CHECK_NEXT(&c, MB_MATRIX_AT(MB_HOST, p->B, idle));
    if (x) {
        add_checks(&c, mb_zheevd_check_range(x->range, n, x->vl, x->vu, x->il, x->iu, c.next), 4);
        CHECK_NEXT(&c, x->mout || query);
    }
    CHECK_NEXT(&c, p->w || idle);
    if (p->ldwa)
        CHECK_NEXT(&c, MB_ANY, mb_ld_holds(*p->ldwa, n));
    CHECK_NEXT(&c, MB_WORKSPACE(s->work, s->lwork, least, query));
    if (MAGMA_Z_IS_COMPLEX)
        CHECK_NEXT(&c, MB_WORKSPACE(s->rwork, s->lrwork, least, query));
    CHECK_NEXT(&c, MB_WORKSPACE(s->iwork, s->liwork, least, query), s->info);
    return c.status;
}

static void stage_and_solve(mb_driver *driver, mb_place place, const problem *p)
{
    mb_call *call = &driver->call;
    const int64_t n = p->A.n;
    const selection *x = p->selected;
    mb_zheevd_args a = {.jobz = p->jobz, .uplo = p->uplo, .range = {.count = n}};
    a.A = mb_zdrivers_matrix(driver, place, p->uplo, p->A, p->itype ? MB_IN | MB_APART : MB_IN);
    a.w = mb_dstaged_vector(driver, p->w, n, MB_OUT);
    a.info = mb_driver_info(driver);
    if (x) {
        a.range = mb_zheevd_range(x->range, n, x->vl, x->vu, x->il, x->iu);
        a.found = mb_staged_integers(driver, x->mout, 1, MB_OUT);
    }
    if (p->itype)
        mb_zhegvd(call, *p->itype, mb_zstaged_matrix(driver, p->uplo, p->B, MB_IN_OUT), &a);
    else
        mb_zheevd(call, &a);
    if (p->jobz == MagmaVec && (!p->itype || mb_driver_succeeds(driver)))
        mb_zstaged_result(driver, MagmaFull, a.A, mb_zmatrix_columns(p->A, 0, a.range.count));
}

static magma_int_t solve(const problem *p)
{
    const mb_place place = p->ldwa ? MB_DEVICE : MB_HOST;
    mb_driver driver;
    mb_zdrivers_begin(&driver, place, MB_HOST_EIGEN_N, p->A, 0);
    do {
        stage_and_solve(&driver, place, p);
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

typedef struct {
    magma_int_t lwork, lrwork, liwork;
} sizes;

/* Programs reuse the workspaces for LAPACK. The terms in n^2 are its minima for heevd and hegvd
 * with vectors. Those in n are heevr's, which also cover values alone, heevx and hegvx. */
static sizes sizes_for_lapack(double n, bool with_vectors)
{
    const double square = with_vectors ? n * n : 0;
    const double lwork = MAGMA_Z_IS_COMPLEX ? 2 * n + square : fmax(26 * n, 1 + 6 * n + 2 * square);
    return (sizes){.lwork = mb_workspace_size(lwork),
                   .lrwork = mb_workspace_size(fmax(24 * n, 1 + 5 * n + 2 * square)),
                   .liwork = mb_workspace_size(10 * n)};
}

static void report_sizes(const problem *p)
{
    const workspace *s = &p->space;
    const bool query = is_query(s);
    const sizes least = sizes_for_lapack((double)p->A.n, p->jobz == MagmaVec);
    mb_zworkspace_report(s->work, query || s->lwork > 0, (double)least.lwork);
    mb_dworkspace_report(s->rwork, query || s->lrwork > 0, (double)least.lrwork);
    if (s->iwork && (query || s->liwork > 0))
        *s->iwork = least.liwork;
}

static magma_int_t drive(const char *name, problem p)
{
    magma_int_t status = check(&p);
    if (!status && !is_query(&p.space)) {
        if (p.A.n > 0)
            status = solve(&p);
        else if (p.selected)
            *p.selected->mout = 0;
    }
    if (status >= 0)
        report_sizes(&p);
    return mb_report_info(name, status, p.space.info);
}

magma_int_t magma_zheevd(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                         magma_int_t lda, magma_zreal_t *w, WORKSPACE_PARAMETERS)
{
    return drive(__func__, (problem){.jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(A, n, n, lda),
                                     .w = w,
                                     .space = WORKSPACE});
}

magma_int_t magma_zheevd_m(magma_int_t ngpu, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                           magmaDoubleComplex *A, magma_int_t lda, magma_zreal_t *w,
                           WORKSPACE_PARAMETERS)
{
    return drive(__func__, (problem){.ngpu = &ngpu,
                                     .jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(A, n, n, lda),
                                     .w = w,
                                     .space = WORKSPACE});
}

magma_int_t magma_zheevdx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n,
                          magmaDoubleComplex *A, magma_int_t lda, magma_zreal_t vl,
                          magma_zreal_t vu, magma_int_t il, magma_int_t iu, magma_int_t *mout,
                          magma_zreal_t *w, WORKSPACE_PARAMETERS)
{
    return drive(__func__, (problem){.jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(A, n, n, lda),
                                     .selected = &(selection){range, vl, vu, il, iu, mout},
                                     .w = w,
                                     .space = WORKSPACE});
}

magma_int_t magma_zheevdx_m(magma_int_t ngpu, magma_vec_t jobz, magma_range_t range,
                            magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                            magma_int_t lda, magma_zreal_t vl, magma_zreal_t vu, magma_int_t il,
                            magma_int_t iu, magma_int_t *mout, magma_zreal_t *w,
                            WORKSPACE_PARAMETERS)
{
    return drive(__func__, (problem){.ngpu = &ngpu,
                                     .jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(A, n, n, lda),
                                     .selected = &(selection){range, vl, vu, il, iu, mout},
                                     .w = w,
                                     .space = WORKSPACE});
}

magma_int_t magma_zhegvd(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                         magmaDoubleComplex *A, magma_int_t lda, magmaDoubleComplex *B,
                         magma_int_t ldb, magma_zreal_t *w, WORKSPACE_PARAMETERS)
{
    return drive(__func__, (problem){.itype = &itype,
                                     .jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(A, n, n, lda),
                                     .B = mb_zmatrix_of(B, n, n, ldb),
                                     .w = w,
                                     .space = WORKSPACE});
}

magma_int_t magma_zhegvd_m(magma_int_t ngpu, magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo,
                           magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                           magmaDoubleComplex *B, magma_int_t ldb, magma_zreal_t *w,
                           WORKSPACE_PARAMETERS)
{
    return drive(__func__, (problem){.ngpu = &ngpu,
                                     .itype = &itype,
                                     .jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(A, n, n, lda),
                                     .B = mb_zmatrix_of(B, n, n, ldb),
                                     .w = w,
                                     .space = WORKSPACE});
}

magma_int_t magma_zhegvdx(magma_int_t itype, magma_vec_t jobz, magma_range_t range,
                          magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                          magmaDoubleComplex *B, magma_int_t ldb, magma_zreal_t vl,
                          magma_zreal_t vu, magma_int_t il, magma_int_t iu, magma_int_t *mout,
                          magma_zreal_t *w, WORKSPACE_PARAMETERS)
{
    return drive(__func__, (problem){.itype = &itype,
                                     .jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(A, n, n, lda),
                                     .B = mb_zmatrix_of(B, n, n, ldb),
                                     .selected = &(selection){range, vl, vu, il, iu, mout},
                                     .w = w,
                                     .space = WORKSPACE});
}

magma_int_t magma_zhegvdx_m(magma_int_t ngpu, magma_int_t itype, magma_vec_t jobz,
                            magma_range_t range, magma_uplo_t uplo, magma_int_t n,
                            magmaDoubleComplex *A, magma_int_t lda, magmaDoubleComplex *B,
                            magma_int_t ldb, magma_zreal_t vl, magma_zreal_t vu, magma_int_t il,
                            magma_int_t iu, magma_int_t *mout, magma_zreal_t *w,
                            WORKSPACE_PARAMETERS)
{
    return drive(__func__, (problem){.ngpu = &ngpu,
                                     .itype = &itype,
                                     .jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(A, n, n, lda),
                                     .B = mb_zmatrix_of(B, n, n, ldb),
                                     .selected = &(selection){range, vl, vu, il, iu, mout},
                                     .w = w,
                                     .space = WORKSPACE});
}

magma_int_t magma_zheevd_gpu(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_zreal_t *w,
                             magmaDoubleComplex *wA, magma_int_t ldwa, WORKSPACE_PARAMETERS)
{
    (void)wA;
    return drive(__func__, (problem){.jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(dA, n, n, ldda),
                                     .w = w,
                                     .ldwa = &ldwa,
                                     .space = WORKSPACE});
}

magma_int_t magma_zheevdx_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,
                              magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                              magma_zreal_t vl, magma_zreal_t vu, magma_int_t il, magma_int_t iu,
                              magma_int_t *mout, magma_zreal_t *w, magmaDoubleComplex *wA,
                              magma_int_t ldwa, WORKSPACE_PARAMETERS)
{
    (void)wA;
    return drive(__func__, (problem){.jobz = jobz,
                                     .uplo = uplo,
                                     .A = mb_zmatrix_of(dA, n, n, ldda),
                                     .selected = &(selection){range, vl, vu, il, iu, mout},
                                     .w = w,
                                     .ldwa = &ldwa,
                                     .space = WORKSPACE});
}

static magma_int_t hegst(mb_place place, magma_int_t itype, magma_uplo_t uplo, mb_zmatrix A,
                         mb_zmatrix B, const magma_int_t *info)
{
    const magma_int_t status =
        MB_CHECK(mb_is_itype(itype), mb_is_triangle(uplo), A.n >= 0,
                 MB_MATRIX_AT(place, A, A.n == 0), MB_MATRIX_AT(place, B, A.n == 0), info);
    if (status || A.n == 0)
        return status;
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, place, MB_HOST_SOLVE_N, A, A.n);
    do {
        const mb_zmatrix twin = mb_zdrivers_matrix(&driver, place, uplo, A, MB_IN_OUT);
        mb_zhegst(call, itype, uplo, twin, mb_zdrivers_matrix(&driver, place, uplo, B, MB_IN));
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

magma_int_t magma_zhegst(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                         magma_int_t lda, const magmaDoubleComplex *B, magma_int_t ldb,
                         magma_int_t *info)
{
    return mb_report_info(
        __func__,
        hegst(MB_HOST, itype, uplo, mb_zmatrix_of(A, n, n, lda), mb_zmatrix_of(B, n, n, ldb), info),
        info);
}

magma_int_t magma_zhegst_gpu(magma_int_t itype, magma_uplo_t uplo, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex_const_ptr dB, magma_int_t lddb, magma_int_t *info)
{
    return mb_report_info(__func__,
                          hegst(MB_DEVICE, itype, uplo, mb_zmatrix_of(dA, n, n, ldda),
                                mb_zmatrix_of(dB, n, n, lddb), info),
                          info);
}

void magma_zheevdx_getworksize(magma_int_t n, magma_int_t threads, magma_int_t wantz,
                               magma_int_t *lwork,
#if MAGMA_Z_IS_COMPLEX
                               magma_int_t *lrwork,
#endif
                               magma_int_t *liwork)
{
    (void)threads;
    const sizes least = sizes_for_lapack((double)n, wantz != 0);
#if MAGMA_Z_IS_COMPLEX
    if (mb_report(__func__, MB_CHECK_FROM(4, lwork, lrwork, liwork)))
        return;
    *lrwork = least.lrwork;
#else
    if (mb_report(__func__, MB_CHECK_FROM(4, lwork, liwork)))
        return;
#endif
    *lwork = least.lwork;
    *liwork = least.liwork;
}

magma_int_t magma_get_zbulge_lq2(magma_int_t n, magma_int_t threads, magma_int_t wantz)
{
    (void)n, (void)threads, (void)wantz;
    return 1;
}
