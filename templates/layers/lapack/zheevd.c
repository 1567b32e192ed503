/* LAPACK's Hermitian eigensolvers. All take the same method here.
 * @precisions normal z -> s d c */
#include "layers/lapack/request.h"
#include "layers/zlapack_layer.h"

#define SIZE mb_order(MB_LAPACK_EIGEN_N, *n)
#define NO_WORKSPACES MB_NO_WORK, IF_COMPLEX(MB_NO_WORK) MB_NO_WORK, MB_NO_INFO

/* As HAS_WORK. */
#define HAS_IWORK(least) mb_has_room(liwork, least, *iwork)
#if MAGMA_Z_IS_COMPLEX
#define HAS_RWORK(least) mb_has_room(lrwork, least, *rwork)
#else
#define HAS_RWORK(least) true
#endif
#define HAS_ROOM_TO_DIVIDE(n)                                                                      \
    (mb_vec(*jobz) == MagmaVec                                                                     \
         ? HAS_WORK(1 + 6 * (n) + 2 * (n) * (n), 2 * (n) + (n) * (n)) &&                           \
               HAS_RWORK(1 + 5 * (n) + 2 * (n) * (n)) && HAS_IWORK(3 + 5 * (n))                    \
         : HAS_WORK(2 * (n) + 1, (n) + 1) && HAS_RWORK(n) && HAS_IWORK(1))

void zheev_(const char *jobz, const char *uplo, const int *n, magmaDoubleComplex *A, const int *lda,
            magma_zreal_t *w, magmaDoubleComplex *work, const int *lwork,
            IF_COMPLEX(magma_zreal_t *rwork) int *info)
{
    MB_SERVE_WITH_WORK(SIZE, HAS_WORK(3.0 * *n - 1, 2.0 * *n - 1),
                       DRIVERS->heevd(mb_vec(*jobz), mb_uplo(*uplo), *n, A, *lda, w, NO_WORKSPACES),
                       jobz, uplo, n, A, lda, w, work, lwork, IF_COMPLEX(rwork) info);
}

void zheevd_(const char *jobz, const char *uplo, const int *n, magmaDoubleComplex *A,
             const int *lda, magma_zreal_t *w, magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork, const int *lrwork) int *iwork, const int *liwork,
             int *info)
{
    MB_SERVE_WITH_WORK(SIZE, HAS_ROOM_TO_DIVIDE((double)*n),
                       DRIVERS->heevd(mb_vec(*jobz), mb_uplo(*uplo), *n, A, *lda, w, NO_WORKSPACES),
                       jobz, uplo, n, A, lda, w, work, lwork, IF_COMPLEX(rwork, lrwork) iwork,
                       liwork, info);
}

void zhegv_(const int *itype, const char *jobz, const char *uplo, const int *n,
            magmaDoubleComplex *A, const int *lda, magmaDoubleComplex *B, const int *ldb,
            magma_zreal_t *w, magmaDoubleComplex *work, const int *lwork,
            IF_COMPLEX(magma_zreal_t *rwork) int *info)
{
    MB_SERVE_WITH_WORK(SIZE, HAS_WORK(3.0 * *n - 1, 2.0 * *n - 1),
                       DRIVERS->hegvd(*itype, mb_vec(*jobz), mb_uplo(*uplo), *n, A, *lda, B, *ldb,
                                      w, NO_WORKSPACES),
                       itype, jobz, uplo, n, A, lda, B, ldb, w, work, lwork,
                       IF_COMPLEX(rwork) info);
}

void zhegvd_(const int *itype, const char *jobz, const char *uplo, const int *n,
             magmaDoubleComplex *A, const int *lda, magmaDoubleComplex *B, const int *ldb,
             magma_zreal_t *w, magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork, const int *lrwork) int *iwork, const int *liwork,
             int *info)
{
    MB_SERVE_WITH_WORK(SIZE, HAS_ROOM_TO_DIVIDE((double)*n),
                       DRIVERS->hegvd(*itype, mb_vec(*jobz), mb_uplo(*uplo), *n, A, *lda, B, *ldb,
                                      w, NO_WORKSPACES),
                       itype, jobz, uplo, n, A, lda, B, ldb, w, work, lwork,
                       IF_COMPLEX(rwork, lrwork) iwork, liwork, info);
}

/* The other arguments of the routines with a range. Each has `ifail` or `isuppz`. */
typedef struct {
    mb_zmatrix A, B, Z;
    magma_zreal_t *w;
    int itype, *m, *ifail, *isuppz;
} arrays;

static magma_int_t solve_range(mb_zheevx_problem p, arrays a)
{
    magma_int_t found = 0;
    p.A = a.A, p.B = a.B, p.Z = a.Z, p.w = a.w, p.itype = a.itype, p.mout = &found;
    const magma_int_t status =
        isnan(p.vl) || isnan(p.vu) ? MAGMA_ERR_ILLEGAL_VALUE : DRIVERS->heevx(&p);
    if (status)
        return status;
    *a.m = (int)found;
    /* Callers give isuppz no room unless they ask for all. */
    const bool has_supports = a.isuppz && p.range != MagmaRangeV && found == a.A.n;
    for (int64_t j = 0; p.jobz == MagmaVec && j < found; j++) {
        if (a.ifail)
            a.ifail[j] = 0;
        if (has_supports) {
            a.isuppz[2 * j] = 1;
            a.isuppz[2 * j + 1] = (int)a.A.n;
        }
    }
    return status;
}

#define SOLVE_RANGE(...)                                                                           \
    solve_range(mb_zheevx_of(jobz, range, uplo, vl, vu, il, iu),                                   \
                (arrays){.A = mb_zmatrix_of(A, *n, *n, *lda),                                      \
                         .Z = mb_zmatrix_of(Z, *n, *n, *ldz),                                      \
                         .w = w,                                                                   \
                         .m = m,                                                                   \
                         __VA_ARGS__})

void zheevx_(const char *jobz, const char *range, const char *uplo, const int *n,
             magmaDoubleComplex *A, const int *lda, const magma_zreal_t *vl,
             const magma_zreal_t *vu, const int *il, const int *iu, const magma_zreal_t *abstol,
             int *m, magma_zreal_t *w, magmaDoubleComplex *Z, const int *ldz,
             magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork) int *iwork, int *ifail, int *info)
{
    MB_SERVE_WITH_WORK(SIZE, HAS_WORK(8.0 * *n, 2.0 * *n), SOLVE_RANGE(.ifail = ifail), jobz, range,
                       uplo, n, A, lda, vl, vu, il, iu, abstol, m, w, Z, ldz, work, lwork,
                       IF_COMPLEX(rwork) iwork, ifail, info);
}

void zheevr_(const char *jobz, const char *range, const char *uplo, const int *n,
             magmaDoubleComplex *A, const int *lda, const magma_zreal_t *vl,
             const magma_zreal_t *vu, const int *il, const int *iu, const magma_zreal_t *abstol,
             int *m, magma_zreal_t *w, magmaDoubleComplex *Z, const int *ldz, int *isuppz,
             magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork, const int *lrwork) int *iwork, const int *liwork,
             int *info)
{
    MB_SERVE_WITH_WORK(
        SIZE, HAS_WORK(26.0 * *n, 2.0 * *n) && HAS_RWORK(24.0 * *n) && HAS_IWORK(10.0 * *n),
        SOLVE_RANGE(.isuppz = isuppz), jobz, range, uplo, n, A, lda, vl, vu, il, iu, abstol, m, w,
        Z, ldz, isuppz, work, lwork, IF_COMPLEX(rwork, lrwork) iwork, liwork, info);
}

void zhegvx_(const int *itype, const char *jobz, const char *range, const char *uplo, const int *n,
             magmaDoubleComplex *A, const int *lda, magmaDoubleComplex *B, const int *ldb,
             const magma_zreal_t *vl, const magma_zreal_t *vu, const int *il, const int *iu,
             const magma_zreal_t *abstol, int *m, magma_zreal_t *w, magmaDoubleComplex *Z,
             const int *ldz, magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork) int *iwork, int *ifail, int *info)
{
    MB_SERVE_WITH_WORK(
        SIZE, HAS_WORK(8.0 * *n, 2.0 * *n),
        SOLVE_RANGE(.itype = *itype, .B = mb_zmatrix_of(B, *n, *n, *ldb), .ifail = ifail), itype,
        jobz, range, uplo, n, A, lda, B, ldb, vl, vu, il, iu, abstol, m, w, Z, ldz, work, lwork,
        IF_COMPLEX(rwork) iwork, ifail, info);
}
