/* @precisions normal z -> s d c */
#include "common/dstaged.h"
#include "drivers/zdrivers.h"
#include "eigen/zeigen.h"
#include "magmablas/zhetrd.h"
#include "magmablas/zreflector_drivers.h"

enum { WORK_COLUMNS = 32 };

magma_int_t magma_zhetrd(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magma_zreal_t *d, magma_zreal_t *e, magmaDoubleComplex *tau,
                         magmaDoubleComplex *work, magma_int_t lwork, magma_int_t *info)
{
    const mb_zmatrix host = mb_zmatrix_of(A, n, n, lda);
    const bool idle = lwork == -1 || n == 0;
    magma_int_t status = MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX_AT(MB_HOST, host, idle),
                                  d || idle, e || idle || n == 1, tau || idle || n == 1,
                                  MB_WORKSPACE(work, lwork, n > 0, lwork == -1), info);
    if (!status && !idle) {
        mb_driver driver;
        mb_call *call = mb_zdrivers_begin(&driver, MB_HOST, MB_HOST_REDUCE_N, host, 0);
        do {
            const mb_zmatrix twin = mb_zstaged_matrix(&driver, uplo, host, MB_IN_OUT);
            mb_zhetrd(call, uplo, twin, mb_dstaged_vector(&driver, d, n, MB_OUT),
                      mb_dstaged_vector(&driver, e, n - 1, MB_OUT),
                      mb_zstaged_vector(&driver, tau, n - 1, MB_OUT), NULL);
        } while (mb_driver_retries_on_host(&driver));
        status = mb_driver_end(&driver);
    }
    if (!status)
        mb_zworkspace_report(work, lwork != 0, (double)n);
    return mb_report_info(__func__, status, info);
}

magma_int_t magma_zhetrd_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_zreal_t *d, magma_zreal_t *e,
                             magmaDoubleComplex *tau, magmaDoubleComplex *wA, magma_int_t ldwa,
                             mb_zelement *work, magma_int_t lwork, magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), host = mb_zmatrix_of(wA, n, n, ldwa);
    const bool query = lwork == -1, idle = query || n == 0;
    const double size = (double)n * WORK_COLUMNS;
    magma_int_t status =
        MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX_AT(MB_DEVICE, A, idle), d || idle,
                 e || idle || n == 1, tau || idle || n == 1, MB_MATRIX_AT(MB_HOST, host, idle),
                 MB_WORKSPACE(work, lwork, size, query), info);
    if (!status && !idle) {
        mb_driver driver;
        mb_call *call = mb_driver_begin(&driver);
        mb_zhetrd(call, uplo, A, mb_dstaged_vector(&driver, d, n, MB_OUT),
                  mb_dstaged_vector(&driver, e, n - 1, MB_OUT),
                  mb_zstaged_vector(&driver, tau, n - 1, MB_OUT), NULL);
        mb_zstaged_result(&driver, uplo, A, host);
        status = mb_driver_end(&driver);
    }
    if (!status)
        mb_zworkspace_report(work, lwork != 0, size);
    return mb_report_info(__func__, status, info);
}

magma_int_t magma_get_zhetrd_nb(magma_int_t n)
{
    (void)n;
    return WORK_COLUMNS;
}
