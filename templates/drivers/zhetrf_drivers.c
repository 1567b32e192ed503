/* @precisions normal z -> s d c */
#include "magmablas/zhetrf_drivers.h"

#include "drivers/zdrivers.h"
#include "ldl/zldl_pivot.h"

static magma_int_t hetrf(mb_place place, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *ipiv,
                         const magma_int_t *info)
{
    const magma_int_t status = MB_CHECK(mb_is_triangle(uplo), A.n >= 0 && A.n <= MB_LDL_LARGEST_N,
                                        MB_MATRIX_AT(place, A, A.n == 0), ipiv || A.n == 0, info);
    if (status || A.n == 0)
        return status;
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, place, MB_HOST_SOLVE_N, A, 0);
    do {
        const mb_zmatrix twin = mb_zdrivers_matrix(&driver, place, uplo, A, MB_IN_OUT);
        const magma_int_t *pivots = mb_staged_integers(&driver, ipiv, A.n, MB_OUT);
        mb_zhetrf(call, mb_zldl_of(uplo, true, twin, pivots, 0), mb_driver_info(&driver));
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

magma_int_t magma_zhetrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magma_int_t *ipiv, magma_int_t *info)
{
    return mb_report_info(__func__, hetrf(MB_HOST, uplo, mb_zmatrix_of(A, n, n, lda), ipiv, info),
                          info);
}

magma_int_t magma_zhetrf_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *dA,
                             magma_int_t ldda, magma_int_t *ipiv, magma_int_t *info)
{
    return mb_report_info(__func__,
                          hetrf(MB_DEVICE, uplo, mb_zmatrix_of(dA, n, n, ldda), ipiv, info), info);
}

magma_int_t magma_zhetrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex *dA, magma_int_t ldda, magma_int_t *ipiv,
                             magmaDoubleComplex *dB, magma_int_t lddb, magma_int_t *info,
                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    const bool empty = n == 0 || nrhs == 0;
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), n >= 0 && n <= MB_LDL_LARGEST_N,
                                      nrhs >= 0, MB_MATRIX(queue, A, empty), ipiv || empty,
                                      MB_MATRIX(queue, B, empty), info, queue));
    if (!call.status && !empty) {
        mb_call_wait(&call); /* the queue may still be copying into ipiv */
        for (magma_int_t i = 0; i < n; i++)
            if (ipiv[i] == 0 || ipiv[i] < -n || ipiv[i] > n)
                mb_note(&call, -6);
        magma_int_t *pivots = mb_scratch(&call, n, sizeof *pivots);
        const int64_t bytes = n * (int64_t)sizeof *pivots;
        mb_call_copy(&call,
                     (mb_copy){(char *)ipiv, (char *)pivots, bytes, bytes, bytes, 1, true, false});
        mb_zhetrs(&call, mb_zldl_of(uplo, true, A, pivots, 0), B);
        mb_call_wait(&call);
    }
    return mb_report_info(__func__, mb_call_end(&call), info);
}
