/* LAPACK's SVD and least squares.
 * @precisions normal z -> s d c */
#include <float.h>

#include "layers/lapack/request.h"
#include "layers/zlapack_layer.h"

#define SHORTER ((double)mb_min(*m, *n))
#define LONGER ((double)mb_max(*m, *n))
#define SIZE mb_order(MB_LAPACK_SVD_N, mb_min(*m, *n))

void zgesvd_(const char *jobu, const char *jobvt, const int *m, const int *n, magmaDoubleComplex *A,
             const int *lda, magma_zreal_t *s, magmaDoubleComplex *U, const int *ldu,
             magmaDoubleComplex *VT, const int *ldvt, magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork) int *info)
{
    MB_SERVE_WITH_WORK(
        SIZE, HAS_WORK(fmax(3 * SHORTER + LONGER, 5 * SHORTER), 2 * SHORTER + LONGER),
        DRIVERS->gesvd(mb_vec(*jobu), mb_vec(*jobvt), *m, *n, A, *lda, s, U, *ldu, VT, *ldvt,
                       MB_NO_WORK, IF_COMPLEX(NULL) MB_NO_INFO),
        jobu, jobvt, m, n, A, lda, s, U, ldu, VT, ldvt, work, lwork, IF_COMPLEX(rwork) info);
}

static double gesdd_real_work(magma_vec_t job, double k, double longer)
{
    return job == MagmaNoVec          ? 3 * k + fmax(longer, 7 * k)
           : job == MagmaOverwriteVec ? 3 * k + fmax(longer, 5 * k * k + 4 * k)
                                      : 4 * k * k + 6 * k + (job == MagmaSomeVec ? k : longer);
}

static double gesdd_complex_work(magma_vec_t job, double k, double longer)
{
    const double squares = job == MagmaNoVec ? 0 : job == MagmaOverwriteVec ? 2 : 1;
    return squares * k * k + 2 * k + (job == MagmaSomeVec ? k : longer);
}

void zgesdd_(const char *jobz, const int *m, const int *n, magmaDoubleComplex *A, const int *lda,
             magma_zreal_t *s, magmaDoubleComplex *U, const int *ldu, magmaDoubleComplex *VT,
             const int *ldvt, magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork) int *iwork, int *info)
{
    MB_SERVE_WITH_WORK(SIZE,
                       HAS_WORK(gesdd_real_work(mb_vec(*jobz), SHORTER, LONGER),
                                gesdd_complex_work(mb_vec(*jobz), SHORTER, LONGER)),
                       DRIVERS->gesdd(mb_vec(*jobz), *m, *n, A, *lda, s, U, *ldu, VT, *ldvt,
                                      MB_NO_WORK, IF_COMPLEX(NULL) NULL, MB_NO_INFO),
                       jobz, m, n, A, lda, s, U, ldu, VT, ldvt, work, lwork,
                       IF_COMPLEX(rwork) iwork, info);
}

void zgels_(const char *trans, const int *m, const int *n, const int *nrhs, magmaDoubleComplex *A,
            const int *lda, magmaDoubleComplex *B, const int *ldb, magmaDoubleComplex *work,
            const int *lwork, int *info)
{
    MB_SERVE_WITH_WORK(
        mb_order(MB_LAPACK_QR_N, *nrhs > 0 ? mb_min(*m, *n) : 0),
        *lwork >= SHORTER + fmax(SHORTER, *nrhs),
        DRIVERS->gels(mb_trans(*trans), *m, *n, *nrhs, A, *lda, B, *ldb, MB_NO_WORK, MB_NO_INFO),
        trans, m, n, nrhs, A, lda, B, ldb, work, lwork, info);
}

/* The leaves of LAPACK's tree have order 25. */
static double gelsd_real_work(double k, double longer, double nrhs)
{
    const double levels = fmax(0, floor(log2(k / 26)) + 1);
    return fmax(3 * k + fmax(longer, nrhs), (62 + 8 * levels + nrhs) * k + 26 * 26);
}

/* In place of a cutoff that is not between 0 and 1, LAPACK takes a unit of rounding. */
static magma_int_t solve_by_svd(mb_zmatrix A, mb_zmatrix B, magma_zreal_t *s, magma_zreal_t rcond,
                                int *rank)
{
    magma_int_t found = 0;
    const magma_int_t status =
        DRIVERS->gelsd(A, B, s, rcond > 0 && rcond < 1 ? rcond : DBL_EPSILON / 2, &found);
    if (!status)
        *rank = (int)found;
    return status;
}

void zgelsd_(const int *m, const int *n, const int *nrhs, magmaDoubleComplex *A, const int *lda,
             magmaDoubleComplex *B, const int *ldb, magma_zreal_t *s, const magma_zreal_t *rcond,
             int *rank, magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork) int *iwork, int *info)
{
    MB_SERVE_WITH_WORK(mb_order(MB_LAPACK_SVD_N, *nrhs > 0 ? mb_min(*m, *n) : 0),
                       HAS_WORK(gelsd_real_work(SHORTER, LONGER, *nrhs),
                                2 * SHORTER + fmax(LONGER, SHORTER * *nrhs)),
                       solve_by_svd(mb_zmatrix_of(A, *m, *n, *lda),
                                    mb_zmatrix_of(B, mb_max(*m, *n), *nrhs, *ldb), s, *rcond, rank),
                       m, n, nrhs, A, lda, B, ldb, s, rcond, rank, work, lwork,
                       IF_COMPLEX(rwork) iwork, info);
}
