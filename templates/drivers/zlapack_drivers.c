/* @precisions normal z -> s d c */
#include "drivers/zlapack_drivers.h"

#include "cholesky/zcholesky.h"
#include "common/dstaged.h"
#include "drivers/zdrivers.h"
#include "ldl/zldl_pivot.h"
#include "lu/zlu.h"
#include "permutation.h"
#include "qr/zqr.h"
#include "svd/zsvd.h"

static magma_int_t gelsd(mb_zmatrix A, mb_zmatrix B, magma_zreal_t *s, magma_zreal_t rcond,
                         magma_int_t *rank)
{
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    mb_zgelsd_args a = {.rcond = rcond};
    a.A = mb_zstaged_matrix(&driver, MagmaFull, A, MB_IN);
    a.B = mb_zstaged_matrix(&driver, MagmaFull, B, MB_IN_OUT);
    a.s = mb_dstaged_vector(&driver, s, mb_min(A.m, A.n), MB_OUT);
    a.rank = mb_staged_integers(&driver, rank, 1, MB_OUT);
    a.info = mb_driver_info(&driver);
    mb_zgelsd(call, &a);
    return mb_driver_end(&driver);
}

static magma_int_t getrs(magma_trans_t trans, mb_zmatrix A, magma_int_t *ipiv, mb_zmatrix B)
{
    if (MB_CHECK(mb_is_blas_trans(trans), MB_MATRIX_AT(MB_HOST, A, false),
                 ipiv && mb_are_pivots(ipiv, A.n), MB_MATRIX_AT(MB_HOST, B, false)))
        return MAGMA_ERR_ILLEGAL_VALUE;
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    const mb_zmatrix factors = mb_zstaged_matrix(&driver, MagmaFull, A, MB_IN),
                     sides = mb_zstaged_matrix(&driver, MagmaFull, B, MB_IN_OUT);
    mb_zgetrs(call, trans, factors,
              mb_integers_single(mb_staged_integers(&driver, ipiv, A.n, MB_IN)), sides);
    return mb_driver_end(&driver);
}

static magma_int_t getri(mb_zmatrix A, magma_int_t *ipiv)
{
    if (!ipiv || !mb_are_pivots(ipiv, A.n))
        return MAGMA_ERR_ILLEGAL_VALUE;
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    const mb_zmatrix factors = mb_zstaged_matrix(&driver, MagmaFull, A, MB_IN_OUT);
    const magma_int_t *pivots = mb_staged_integers(&driver, ipiv, A.n, MB_IN);
    mb_zgetri(call, factors, mb_integers_single(pivots), mb_driver_info(&driver));
    return mb_driver_end(&driver);
}

static magma_int_t potrs(magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    if (MB_CHECK(mb_is_triangle(uplo), MB_MATRIX_AT(MB_HOST, A, false),
                 MB_MATRIX_AT(MB_HOST, B, false)))
        return MAGMA_ERR_ILLEGAL_VALUE;
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    const mb_zmatrix factor = mb_zstaged_matrix(&driver, uplo, A, MB_IN);
    mb_zpotrs(call, uplo, factor, mb_zstaged_matrix(&driver, MagmaFull, B, MB_IN_OUT));
    return mb_driver_end(&driver);
}

/* Both steps have one plan, so that a lack of memory for the second changes nothing. */
typedef struct {
    mb_driver *driver;
    mb_zldl f;
    mb_zmatrix B;
    magma_int_t *info;
} steps;

static void factor_and_solve(mb_call *call, const void *arguments, mb_chunk whole)
{
    (void)whole;
    const steps *s = arguments;
    mb_zhetrf(call, s->f, s->info);
    if (mb_driver_succeeds(s->driver))
        mb_zhetrs(call, s->f, s->B);
}

static magma_int_t hesv(magma_uplo_t uplo, mb_zmatrix A, magma_int_t *ipiv, mb_zmatrix B)
{
    if (!ipiv || A.n > MB_LDL_LARGEST_N)
        return MAGMA_ERR_ILLEGAL_VALUE;
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    const mb_zmatrix twin = mb_zstaged_matrix(&driver, uplo, A, MB_IN_OUT);
    steps s = {.driver = &driver};
    s.f = mb_zldl_of(uplo, true, twin, mb_staged_integers(&driver, ipiv, A.n, MB_OUT), 0);
    s.B = mb_zstaged_matrix(&driver, MagmaFull, B, MB_IN_OUT);
    s.info = mb_driver_info(&driver);
    mb_in_chunks(call, 1, (mb_member_cost){0}, factor_and_solve, &s);
    return mb_driver_end(&driver);
}

static magma_int_t ungqr(mb_zmatrix A, magmaDoubleComplex *tau, int64_t k)
{
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    const mb_zmatrix twin = mb_zstaged_matrix(&driver, MagmaFull, A, MB_IN_OUT);
    mb_zungqr(call, twin, mb_zstaged_vector(&driver, tau, k, MB_IN));
    return mb_driver_end(&driver);
}

const mb_zlapack_table mb_zlapack_drivers = {
    .heevd = magma_zheevd,
    .hegvd = magma_zhegvd,
    .heevx = mb_zheevx_solve,
    .gesvd = magma_zgesvd,
    .gesdd = magma_zgesdd,
    .gels = magma_zgels,
    .geev = magma_zgeev,
    .getrf = magma_zgetrf,
    .gesv = magma_zgesv,
    .potrf = magma_zpotrf,
    .potri = magma_zpotri,
    .posv = magma_zposv,
    .hetrf = magma_zhetrf,
    .geqrf = magma_zgeqrf,
    .geqp3 = magma_zgeqp3,
    .unmqr = magma_zunmqr,
    .gelsd = gelsd,
    .getrs = getrs,
    .getri = getri,
    .potrs = potrs,
    .hesv = hesv,
    .ungqr = ungqr,
};
