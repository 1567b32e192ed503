/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "drivers/zdrivers.h"
#include "magmablas/zgeqrf.h"
#include "magmablas/zqr_drivers.h"
#include "magmablas/zreflector_drivers.h"
#include "qr/zqr.h"

magma_int_t magma_zgeqrf(magma_int_t m, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magmaDoubleComplex *tau, magmaDoubleComplex *work, magma_int_t lwork,
                         magma_int_t *info)
{
    const mb_zmatrix host = mb_zmatrix_of(A, m, n, lda);
    const int64_t k = mb_min(m, n);
    const bool idle = lwork == -1 || k == 0;
    magma_int_t status = MB_CHECK(m >= 0, n >= 0, MB_MATRIX_AT(MB_HOST, host, idle), tau || idle,
                                  MB_WORKSPACE(work, lwork, k > 0, lwork == -1), info);
    if (!status && !idle) {
        mb_driver driver;
        mb_call *call = mb_zdrivers_begin(&driver, MB_HOST, MB_HOST_REDUCE_N, host, 0);
        do {
            const mb_zmatrix twin = mb_zstaged_matrix(&driver, MagmaFull, host, MB_IN_OUT);
            mb_zgeqrf(call, twin, mb_zstaged_vector(&driver, tau, k, MB_OUT), NULL);
        } while (mb_driver_retries_on_host(&driver));
        status = mb_driver_end(&driver);
    }
    if (!status)
        mb_zworkspace_report(work, lwork != 0, (double)n);
    return mb_report_info(__func__, status, info);
}

static magma_int_t factor_on_device(mb_zmatrix A, magmaDoubleComplex *tau,
                                    magma_int_t status_of_info)
{
    const int64_t k = mb_min(A.m, A.n);
    const magma_int_t status =
        MB_CHECK(A.m >= 0, A.n >= 0, MB_MATRIX_AT(MB_DEVICE, A, k == 0), tau || k == 0);
    if (status || status_of_info || k == 0)
        return status ? status : status_of_info;
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    mb_zgeqrf(call, A, mb_zstaged_vector(&driver, tau, k, MB_OUT), NULL);
    return mb_driver_end(&driver);
}

magma_int_t magma_zgeqrf2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                              magma_int_t ldda, magmaDoubleComplex *tau, magma_int_t *info)
{
    return mb_report_info(
        __func__, factor_on_device(mb_zmatrix_of(dA, m, n, ldda), tau, MB_CHECK_FROM(6, info)),
        info);
}

magma_int_t magma_zgeqrf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex *tau, magmaDoubleComplex_ptr dT,
                             magma_int_t *info)
{
    (void)dT;
    return mb_report_info(
        __func__, factor_on_device(mb_zmatrix_of(dA, m, n, ldda), tau, MB_CHECK_FROM(7, info)),
        info);
}

magma_int_t magma_get_zgeqrf_nb(magma_int_t m, magma_int_t n)
{
    (void)m, (void)n;
    return 32;
}
