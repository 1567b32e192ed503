/* @precisions normal z -> s d c */
#include "drivers/zdrivers.h"
#include "lu/zhetrf_nopiv.h"
#include "magmablas/zhetrf_nopiv.h"

static magma_int_t factor(bool hermitian, magma_uplo_t uplo, mb_zmatrix A, const magma_int_t *info)
{
    const magma_int_t status =
        MB_CHECK(mb_is_triangle(uplo), A.n >= 0, MB_MATRIX(NULL, A, A.n == 0), info);
    if (status || A.n == 0)
        return status;
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    mb_zhetrf_nopiv(call, hermitian, uplo, A, mb_driver_info(&driver));
    return mb_driver_end(&driver);
}

static magma_int_t solve(bool hermitian, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B,
                         const magma_int_t *info)
{
    const bool empty = B.m == 0 || B.n == 0;
    const magma_int_t status = MB_CHECK(mb_is_triangle(uplo), A.n >= 0, B.n >= 0,
                                        MB_MATRIX(NULL, A, empty), MB_MATRIX(NULL, B, empty), info);
    if (status || empty)
        return status;
    mb_driver driver;
    mb_zhetrs_nopiv(mb_driver_begin(&driver), hermitian, uplo, A, B);
    return mb_driver_end(&driver);
}

magma_int_t magma_zsytrf_nopiv_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                                   magma_int_t ldda, magma_int_t *info)
{
    return mb_report_info(__func__, factor(false, uplo, mb_zmatrix_of(dA, n, n, ldda), info), info);
}

magma_int_t magma_zsytrs_nopiv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                   magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                   magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    return mb_report_info(__func__, solve(false, uplo, A, B, info), info);
}

#if MAGMA_Z_IS_COMPLEX
magma_int_t magma_zhetrf_nopiv_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                                   magma_int_t ldda, magma_int_t *info)
{
    return mb_report_info(__func__, factor(true, uplo, mb_zmatrix_of(dA, n, n, ldda), info), info);
}

magma_int_t magma_zhetrs_nopiv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                   magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                   magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    return mb_report_info(__func__, solve(true, uplo, A, B, info), info);
}
#endif
