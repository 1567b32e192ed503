/* @precisions normal z -> s d c */
#include "magmablas/zgeqrf.h"

#include "api/zgeqrf.h"
#include "magma/report.h"

magma_int_t magmablas_zgeqrf(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_ptr dtau, magma_queue_t queue)
{
    magma_int_t status = mb_zgeqrf_check(m, n, dA, ldda, dtau);
    if (!status)
        status = queue ? mb_zgeqrf(m, n, dA, ldda, dtau, queue) : -6;
    return mb_report(__func__, status);
}

magma_int_t magma_zgeqr2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_ptr dtau, magma_zreal_t *dwork,
                             magma_queue_t queue, magma_int_t *info)
{
    (void)dwork;
    magma_int_t status = mb_zgeqrf_check(m, n, dA, ldda, dtau);
    if (!status)
        status = !queue ? -7 : !info ? -8 : mb_zgeqrf(m, n, dA, ldda, dtau, queue);
    return mb_report_info(__func__, status, info);
}

magma_int_t magma_zgeqrf2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                              magma_int_t ldda, magmaDoubleComplex *tau, magma_int_t *info)
{
    magma_int_t status = mb_zgeqrf_check(m, n, dA, ldda, tau);
    if (!status)
        status = info ? mb_zgeqrf_and_wait(m, n, dA, ldda, tau) : -6;
    return mb_report_info(__func__, status, info);
}
