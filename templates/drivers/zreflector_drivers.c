/* @precisions normal z -> s d c */
#include "magmablas/zreflector_drivers.h"

#include "common/dstaged.h"
#include "drivers/zdrivers.h"
#include "eigen/zeigen.h"
#include "qr/zqr.h"

/* work, lwork and info, from this position on. */
static magma_int_t check_workspace(int first, bool empty, const void *work, magma_int_t lwork,
                                   const magma_int_t *info)
{
    return MB_CHECK_FROM(first, work || lwork != -1, lwork == -1 || lwork >= !empty, info);
}

magma_int_t magma_zgeqrf(magma_int_t m, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magmaDoubleComplex *tau, magmaDoubleComplex *work, magma_int_t lwork,
                         magma_int_t *info)
{
    const mb_zmatrix host = mb_zmatrix_of(A, m, n, lda);
    const int64_t k = mb_min(m, n);
    const bool idle = lwork == -1 || k == 0;
    magma_int_t status = MB_CHECK(m >= 0, n >= 0, MB_MATRIX_AT(MB_HOST, host, idle), tau || idle);
    if (!status)
        status = check_workspace(6, k == 0, work, lwork, info);
    if (!status && !idle) {
        mb_driver driver;
        mb_call *call = mb_zdrivers_begin(&driver, MB_HOST, MB_HOST_REDUCE_N, host, 0);
        do {
            const mb_zmatrix twin = mb_zstaged_matrix(&driver, MagmaFull, host, MB_IN_OUT);
            mb_zgeqrf(call, twin, mb_zstaged_vector(&driver, tau, k, MB_OUT), NULL);
        } while (mb_driver_retries_on_host(&driver));
        status = mb_driver_end(&driver);
    }
    if (!status && work && lwork != 0)
        mb_zworkspace_report(work, (double)n);
    return mb_report_info(__func__, status, info);
}

magma_int_t magma_get_zgeqrf_nb(magma_int_t m, magma_int_t n)
{
    (void)m, (void)n;
    return 32;
}

magma_int_t magma_zhetrd(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magma_zreal_t *d, magma_zreal_t *e, magmaDoubleComplex *tau,
                         magmaDoubleComplex *work, magma_int_t lwork, magma_int_t *info)
{
    const mb_zmatrix host = mb_zmatrix_of(A, n, n, lda);
    const bool idle = lwork == -1 || n == 0;
    magma_int_t status = MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX_AT(MB_HOST, host, idle),
                                  d || idle, e || idle || n == 1, tau || idle || n == 1);
    if (!status)
        status = check_workspace(8, n == 0, work, lwork, info);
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
    if (!status && work && lwork != 0)
        mb_zworkspace_report(work, (double)n);
    return mb_report_info(__func__, status, info);
}
