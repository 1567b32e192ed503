/* @precisions normal z -> s d c */
#include "magma/batched.h"
#include "magma/report.h"
#include "magmablas/zgeqrf.h"
#include "qr/zqr.h"

magma_int_t magmablas_zgeqrf_batched_strided(magma_int_t m, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magmaDoubleComplex_ptr dtau,
                                             int64_t stridetau, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_strided(dA, m, n, ldda, strideA, count);
    const mb_zvector tau = mb_zvector_strided(dtau, mb_min(m, n), 1, stridetau, count);
    const bool empty = tau.n == 0 || count == 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(m >= 0, n >= 0, MB_STRIDED(queue, A, empty),
                                                 MB_STRIDED_VECTOR(queue, tau, tau.n, empty),
                                                 count >= 0, queue));
    mb_zgeqrf(&call, A, tau, NULL);
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magma_zgeqrf_batched(magma_int_t m, magma_int_t n, magmaDoubleComplex **dA,
                                 magma_int_t ldda, magmaDoubleComplex **dtau, magma_int_t *dinfo,
                                 magma_int_t count, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_pointed(dA, m, n, ldda, count);
    const mb_zvector tau = mb_zvector_pointed(dtau, mb_min(m, n), 1, count);
    const bool empty = tau.n == 0 || count == 0;
    mb_call call = mb_call_begin(
        queue, MB_CHECK(m >= 0, n >= 0, MB_POINTED(queue, A, empty), MB_MEMBERS(queue, tau, empty),
                        MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue));
    mb_note(&call, mb_wait_before(queue, call.status));
    mb_zgeqrf(&call, A, tau, NULL);
    mb_clear_infos(&call, dinfo, count);
    return mb_report(__func__, mb_wait_after(queue, mb_call_end(&call)));
}
