/* ScaLAPACK's Hermitian eigensolvers. All take the same method here, and no workspace.
 * @precisions normal z -> s d c */
#include <string.h>

#include "layers/scalapack/zlapack_problem.h"

/* A pointer is NULL if the routine has no such argument. */
typedef struct {
    mb_zheevx_problem options;
    int n;
    mb_submatrix A, B, Z;
    magma_zreal_t *w, *gap;
    int *m, *nz, *ifail, *iclustr;
    magmaDoubleComplex *work;
    const int *lwork;
    magma_zreal_t *rwork;
    const int *lrwork;
    int *iwork;
    const int *liwork;
} arguments;

/* A workspace query counts as invalid, so ScaLAPACK answers it. */
static bool is_valid(const arguments *a)
{
    const mb_zheevx_problem *o = &a->options;
    return mb_is_jobz(o->jobz) && mb_is_range(o->range) && mb_is_triangle(o->uplo) &&
           (!a->B.descriptor || mb_is_itype(o->itype)) &&
           (o->range != MagmaRangeV || o->vl < o->vu) &&
           (o->range != MagmaRangeI || (1 <= o->il && o->il <= o->iu && o->iu <= a->n)) &&
           *a->lwork > 0 && (!a->lrwork || *a->lrwork > 0) && (!a->liwork || *a->liwork > 0);
}

static magma_int_t solve_whole(mb_problem *p)
{
    mb_zheevx_problem x = *(const mb_zheevx_problem *)p->arguments;
    magma_int_t found = 0;
    x.A = x.Z = mb_zlapack_whole(p, 0);
    x.B = mb_zlapack_whole(p, 1);
    x.w = p->vector;
    x.mout = &found;
    const magma_int_t status = DRIVERS->heevx(&x);
    p->columns = (int)found;
    return status;
}

/* No vector has failed, and no cluster has been left without orthogonalization. */
static void report_vectors(const arguments *a, const mb_problem *p)
{
    const int ranks = p->place.rows * p->place.columns;
    *a->nz = p->columns;
    memset(a->ifail, 0, (size_t)a->n * sizeof *a->ifail);
    memset(a->iclustr, 0, 2 * (size_t)ranks * sizeof *a->iclustr);
    for (int i = 0; i < ranks; i++)
        a->gap[i] = -1;
}

/* The sizes that were enough. */
static void report_workspaces(const arguments *a)
{
    *a->work = MAGMA_Z_MAKE(*a->lwork, 0);
    if (a->lrwork)
        *a->rwork = (magma_zreal_t)*a->lrwork;
    if (a->liwork)
        *a->iwork = *a->liwork;
}

static bool solves(mb_routine *routine, mb_next next, bool is_possible, const arguments *a,
                   int *info)
{
    const bool has_vectors = a->options.jobz == MagmaVec;
    mb_problem p = {PRECISION,
                    .size = mb_order(MB_SCALAPACK_EIGEN_N, a->n),
                    .is_valid = is_possible && is_valid(a),
                    .matrices = {{a->n, a->n, a->A, .to = has_vectors ? a->Z : (mb_submatrix){0}},
                                 {a->n, a->n, a->B, .to = a->B}},
                    .solve = solve_whole,
                    .arguments = &a->options,
                    .vector_bytes = (size_t)a->n * sizeof *a->w};
    if (!mb_grid_solves(routine, next, &p, info))
        return false;
    memcpy(a->w, p.vector, (size_t)p.columns * sizeof *a->w);
    free(p.vector);
    if (a->m)
        *a->m = p.columns;
    if (a->m && has_vectors)
        report_vectors(a, &p);
    report_workspaces(a);
    return true;
}

/* Without vectors, Z's arguments are not read. */
#define COMMON_ARGUMENTS                                                                           \
    .n = *n, .A = SUBMATRIX(A), .Z = mb_vec(*jobz) == MagmaVec ? SUBMATRIX(Z) : (mb_submatrix){0}, \
    .w = w, .work = work, IF_COMPLEX(.rwork = rwork, .lrwork = lrwork).lwork = lwork
#define ALL_VALUES                                                                                 \
    .options = {.jobz = mb_vec(*jobz), .range = MagmaRangeAll, .uplo = mb_uplo(*uplo)}
#define RANGE_ARGUMENTS                                                                            \
    .options = mb_zheevx_of(jobz, range, uplo, vl, vu, il, iu), .m = m, .nz = nz, .ifail = ifail,  \
    .iclustr = iclustr, .gap = gap, .iwork = iwork, .liwork = liwork

void pzheev_(const char *jobz, const char *uplo, const int *n, MATRIX_PARAMETERS(A),
             magma_zreal_t *w, MATRIX_PARAMETERS(Z), magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork, const int *lrwork) int *info)
{
    MB_ROUTINE;
    if (!solves(&routine, next, true, &(arguments){COMMON_ARGUMENTS, ALL_VALUES}, info))
        MB_PASS_ON(jobz, uplo, n, MATRIX_ARGUMENTS(A), w, MATRIX_ARGUMENTS(Z), work, lwork,
                   IF_COMPLEX(rwork, lrwork) info);
}

/* ScaLAPACK's has no form for values alone. */
void pzheevd_(const char *jobz, const char *uplo, const int *n, MATRIX_PARAMETERS(A),
              magma_zreal_t *w, MATRIX_PARAMETERS(Z), magmaDoubleComplex *work, const int *lwork,
              IF_COMPLEX(magma_zreal_t *rwork, const int *lrwork) int *iwork, const int *liwork,
              int *info)
{
    MB_ROUTINE;
    const arguments a = {COMMON_ARGUMENTS, ALL_VALUES, .iwork = iwork, .liwork = liwork};
    if (!solves(&routine, next, a.options.jobz == MagmaVec, &a, info))
        MB_PASS_ON(jobz, uplo, n, MATRIX_ARGUMENTS(A), w, MATRIX_ARGUMENTS(Z), work, lwork,
                   IF_COMPLEX(rwork, lrwork) iwork, liwork, info);
}

void pzheevx_(const char *jobz, const char *range, const char *uplo, const int *n,
              MATRIX_PARAMETERS(A), const magma_zreal_t *vl, const magma_zreal_t *vu, const int *il,
              const int *iu, const magma_zreal_t *abstol, int *m, int *nz, magma_zreal_t *w,
              const magma_zreal_t *orfac, MATRIX_PARAMETERS(Z), magmaDoubleComplex *work,
              const int *lwork, IF_COMPLEX(magma_zreal_t *rwork, const int *lrwork) int *iwork,
              const int *liwork, int *ifail, int *iclustr, magma_zreal_t *gap, int *info)
{
    MB_ROUTINE;
    if (!solves(&routine, next, true, &(arguments){COMMON_ARGUMENTS, RANGE_ARGUMENTS}, info))
        MB_PASS_ON(jobz, range, uplo, n, MATRIX_ARGUMENTS(A), vl, vu, il, iu, abstol, m, nz, w,
                   orfac, MATRIX_ARGUMENTS(Z), work, lwork, IF_COMPLEX(rwork, lrwork) iwork, liwork,
                   ifail, iclustr, gap, info);
}

void pzhegvx_(const int *itype, const char *jobz, const char *range, const char *uplo, const int *n,
              MATRIX_PARAMETERS(A), MATRIX_PARAMETERS(B), const magma_zreal_t *vl,
              const magma_zreal_t *vu, const int *il, const int *iu, const magma_zreal_t *abstol,
              int *m, int *nz, magma_zreal_t *w, const magma_zreal_t *orfac, MATRIX_PARAMETERS(Z),
              magmaDoubleComplex *work, const int *lwork,
              IF_COMPLEX(magma_zreal_t *rwork, const int *lrwork) int *iwork, const int *liwork,
              int *ifail, int *iclustr, magma_zreal_t *gap, int *info)
{
    MB_ROUTINE;
    arguments a = {COMMON_ARGUMENTS, RANGE_ARGUMENTS, .B = SUBMATRIX(B)};
    a.options.itype = *itype;
    if (!solves(&routine, next, true, &a, info))
        MB_PASS_ON(itype, jobz, range, uplo, n, MATRIX_ARGUMENTS(A), MATRIX_ARGUMENTS(B), vl, vu,
                   il, iu, abstol, m, nz, w, orfac, MATRIX_ARGUMENTS(Z), work, lwork,
                   IF_COMPLEX(rwork, lrwork) iwork, liwork, ifail, iclustr, gap, info);
}
