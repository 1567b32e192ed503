/* @precisions normal z -> s d c */
#include "magmablas/zgesvd_drivers.h"

#include "common/dstaged.h"
#include "drivers/zdrivers.h"
#include "svd/zsvd.h"

#if MAGMA_Z_IS_COMPLEX
#define RWORK_PARAMETER magma_zreal_t *rwork __attribute__((unused)),
#else
#define RWORK_PARAMETER
#endif

typedef struct {
    mb_zmatrix A, U, VT;
    magma_vec_t jobu, jobvt;
    magma_zreal_t *s;
    mb_zelement *work;
    magma_int_t lwork;
} problem;

static bool is_job(magma_vec_t job)
{
    return job == MagmaNoVec || job == MagmaSomeVec || job == MagmaAllVec ||
           job == MagmaOverwriteVec;
}

/* How many vectors of this length go to the side's own array. */
static int64_t vectors(magma_vec_t job, int64_t length, int64_t other)
{
    return job == MagmaAllVec ? length : job == MagmaSomeVec ? mb_min(length, other) : 0;
}

static problem problem_of(magma_vec_t jobu, magma_vec_t jobvt, mb_zmatrix A, magma_zreal_t *s,
                          magmaDoubleComplex *U, int64_t ldu, magmaDoubleComplex *VT, int64_t ldvt,
                          magmaDoubleComplex *work, magma_int_t lwork)
{
    return (problem){A,
                     mb_zmatrix_of(U, A.m, vectors(jobu, A.m, A.n), ldu),
                     mb_zmatrix_of(VT, vectors(jobvt, A.n, A.m), A.n, ldvt),
                     jobu,
                     jobvt,
                     s,
                     work,
                     lwork};
}

/* The arguments from m, which has this number, up to lwork. */
static magma_int_t check(const problem *p, int first)
{
    const bool is_query = p->lwork == -1, idle = is_query || p->A.m == 0 || p->A.n == 0;
    return MB_CHECK_FROM(first, p->A.m >= 0, p->A.n >= 0, MB_MATRIX_AT(MB_HOST, p->A, idle),
                         p->s || idle, p->U.data || p->U.n == 0 || idle,
                         mb_ld_holds(p->U.ld, p->U.n > 0 ? p->U.m : 0),
                         MB_MATRIX_AT(MB_HOST, p->VT, p->VT.m == 0 || idle),
                         MB_WORKSPACE(p->work, p->lwork, !idle, is_query));
}

static mb_zmatrix stage_vectors(mb_driver *driver, magma_vec_t job, mb_zmatrix own,
                                mb_zmatrix part_of_a)
{
    if (job == MagmaOverwriteVec)
        return mb_zstaged_matrix(driver, MagmaFull, part_of_a, MB_OUT | MB_APART);
    return job == MagmaNoVec ? own : mb_zstaged_matrix(driver, MagmaFull, own, MB_OUT);
}

static magma_int_t solve(const problem *p)
{
    const int64_t k = mb_min(p->A.m, p->A.n);
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, MB_HOST, MB_HOST_EIGEN_N, p->A, 0);
    do {
        mb_zgesvd_args a = {.A = mb_zstaged_matrix(&driver, MagmaFull, p->A, MB_IN)};
        a.s = mb_dstaged_vector(&driver, p->s, k, MB_OUT);
        a.U = stage_vectors(&driver, p->jobu, p->U, mb_zmatrix_columns(p->A, 0, k));
        a.VT = stage_vectors(&driver, p->jobvt, p->VT, mb_zmatrix_block(p->A, 0, 0, k, p->A.n));
        a.info = mb_driver_info(&driver);
        mb_zgesvd(call, &a);
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

/* Programs reuse the workspace for LAPACK. Its gesdd takes this many times min(m, n)^2 besides. */
static magma_int_t drive(const problem *p, magma_int_t status, double squares)
{
    const double k = (double)mb_min(p->A.m, p->A.n);
    if (!status && p->lwork != -1 && k > 0)
        status = solve(p);
    if (status >= 0)
        mb_zworkspace_report(
            p->work, p->lwork != 0,
            (double)mb_workspace_size(squares * k * k + 10 * k + (double)mb_max(p->A.m, p->A.n)));
    return status;
}

magma_int_t magma_zgesvd(magma_vec_t jobu, magma_vec_t jobvt, magma_int_t m, magma_int_t n,
                         magmaDoubleComplex *A, magma_int_t lda, magma_zreal_t *s,
                         magmaDoubleComplex *U, magma_int_t ldu, magmaDoubleComplex *VT,
                         magma_int_t ldvt, magmaDoubleComplex *work, magma_int_t lwork,
                         RWORK_PARAMETER magma_int_t *info)
{
    const problem p =
        problem_of(jobu, jobvt, mb_zmatrix_of(A, m, n, lda), s, U, ldu, VT, ldvt, work, lwork);
    magma_int_t status =
        MB_CHECK(is_job(jobu), is_job(jobvt) && (jobu != MagmaOverwriteVec || jobvt != jobu));
    status = status ? status : check(&p, 3);
    status = status ? status : MB_CHECK_FROM(14 + MAGMA_Z_IS_COMPLEX, info);
    return mb_report_info(__func__, drive(&p, status, 0), info);
}

magma_int_t magma_zgesdd(magma_vec_t jobz, magma_int_t m, magma_int_t n, magmaDoubleComplex *A,
                         magma_int_t lda, magma_zreal_t *s, magmaDoubleComplex *U, magma_int_t ldu,
                         magmaDoubleComplex *VT, magma_int_t ldvt, magmaDoubleComplex *work,
                         magma_int_t lwork, RWORK_PARAMETER magma_int_t *iwork, magma_int_t *info)
{
    (void)iwork;
    const bool overwrites = jobz == MagmaOverwriteVec;
    const problem p = problem_of(overwrites && m < n ? MagmaAllVec : jobz,
                                 overwrites && m >= n ? MagmaAllVec : jobz,
                                 mb_zmatrix_of(A, m, n, lda), s, U, ldu, VT, ldvt, work, lwork);
    magma_int_t status = is_job(jobz) ? check(&p, 2) : -1;
    status = status ? status : MB_CHECK_FROM(14 + MAGMA_Z_IS_COMPLEX, info);
    return mb_report_info(__func__,
                          drive(&p, status,
                                jobz == MagmaNoVec   ? 0
                                : MAGMA_Z_IS_COMPLEX ? 2
                                                     : 5),
                          info);
}

magma_int_t magma_get_zgesvd_nb(magma_int_t m, magma_int_t n)
{
    (void)m, (void)n;
    return 32;
}
