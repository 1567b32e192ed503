/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zgetrf_drivers.h"

#include "drivers/zdrivers.h"
#include "lu/zlu.h"
#include "permutation.h"

static magma_int_t factor(mb_place place, mb_zmatrix A, magma_int_t *ipiv)
{
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, place, MB_HOST_SOLVE_N, A, 0);
    do {
        const mb_zmatrix LU = mb_zdrivers_matrix(&driver, place, MagmaFull, A, MB_IN_OUT);
        magma_int_t *pivots = mb_staged_integers(&driver, ipiv, mb_min(A.m, A.n), MB_OUT);
        mb_zgetrf(call, LU, mb_integers_single(pivots), mb_driver_info(&driver));
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

static magma_int_t getrf(mb_place place, mb_zmatrix A, magma_int_t *ipiv, const magma_int_t *info)
{
    const bool empty = A.m == 0 || A.n == 0;
    const magma_int_t status =
        MB_CHECK(A.m >= 0, A.n >= 0, MB_MATRIX_AT(place, A, empty), ipiv || empty, info);
    return status || empty ? status : factor(place, A, ipiv);
}

magma_int_t magma_zgetrf(magma_int_t m, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magma_int_t *ipiv, magma_int_t *info)
{
    return mb_report_info(__func__, getrf(MB_HOST, mb_zmatrix_of(A, m, n, lda), ipiv, info), info);
}

magma_int_t magma_zgetrf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *ipiv, magma_int_t *info)
{
    return mb_report_info(__func__, getrf(MB_DEVICE, mb_zmatrix_of(dA, m, n, ldda), ipiv, info),
                          info);
}

/* A pivot out of range makes ipiv, the argument at this position, a bad one. */
static magma_int_t *staged_pivots(mb_driver *driver, magma_int_t *ipiv, magma_int_t n, int position)
{
    /* A blocking stream may still be copying into it. */
    mb_call_wait(&driver->call);
    if (!mb_are_pivots(ipiv, n))
        mb_note(&driver->call, -position);
    return mb_staged_integers(driver, ipiv, n, MB_IN);
}

magma_int_t magma_zgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_int_t *ipiv,
                             magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    const bool empty = n == 0 || nrhs == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_blas_trans(trans), n >= 0, nrhs >= 0, MB_MATRIX(NULL, A, empty),
                 ipiv || empty, MB_MATRIX(NULL, B, empty), info);
    if (status || empty)
        return mb_report_info(__func__, status, info);
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    mb_zgetrs(call, trans, A, mb_integers_single(staged_pivots(&driver, ipiv, n, 6)), B);
    return mb_report_info(__func__, mb_driver_end(&driver), info);
}

magma_int_t magma_zgetri_gpu(magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             magma_int_t *ipiv, magmaDoubleComplex_ptr dwork, magma_int_t lwork,
                             magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    const magma_int_t status = MB_CHECK(n >= 0, MB_MATRIX(NULL, A, n == 0), ipiv || n == 0,
                                        MB_WORKSPACE(dwork, lwork, n > 0, false), info);
    if (status || n == 0)
        return mb_report_info(__func__, status, info);
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    const magma_int_t *pivots = staged_pivots(&driver, ipiv, n, 4);
    mb_zgetri(call, A, mb_integers_single(pivots), mb_driver_info(&driver));
    return mb_report_info(__func__, mb_driver_end(&driver), info);
}

magma_int_t magma_get_zgetri_nb(magma_int_t n)
{
    (void)n;
    return 64;
}

magma_int_t magma_get_zgetrf_nb(magma_int_t m, magma_int_t n)
{
    (void)m, (void)n;
    return 64;
}
