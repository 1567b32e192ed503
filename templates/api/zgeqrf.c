/* @precisions normal z -> s d c */
#include "api/zgeqrf.h"

#include "api/zunmqr.h"
#include "check.h"

enum { HOST_PANEL = 8, HOST_BLOCK = 64 };

magma_int_t mb_zgeqrf_check(int64_t m, int64_t n, const magmaDoubleComplex *A, int64_t lda,
                            const magmaDoubleComplex *tau)
{
    const bool empty = m == 0 || n == 0;
    return MB_CHECK(m >= 0, n >= 0, A || empty, mb_ld_holds(lda, m), tau || empty);
}

/* Blocks of panels. LAPACK's geqrf would bring in its larfg, which overflows before it has to. */
static magma_int_t factor_on_host(int64_t m, int64_t n, magmaDoubleComplex *A, int64_t lda,
                                  magmaDoubleComplex *tau, magma_queue_t queue)
{
    if (n <= HOST_PANEL)
        return mb_zgeqrf_panel_host(m, n, A, lda, tau, queue);
    const int64_t k = mb_min(m, n), step = n > HOST_BLOCK ? HOST_BLOCK : HOST_PANEL;
    magma_int_t status = MAGMA_SUCCESS;
    for (int64_t j = 0; j < k && !status; j += step) {
        const int64_t count = mb_min(step, k - j), rest = n - j - count;
        magmaDoubleComplex *corner = A + j + j * lda;
        status = factor_on_host(m - j, count, corner, lda, tau + j, queue);
        if (!status && rest > 0)
            status = mb_zunmqr_blocked(MagmaForward, MagmaLeft, MagmaConjTrans, m - j, rest, count,
                                       corner, lda, tau + j, corner + count * lda, lda, queue);
    }
    return status;
}

magma_int_t mb_zgeqrf(int64_t m, int64_t n, magmaDoubleComplex *A, int64_t lda,
                      magmaDoubleComplex *tau, magma_queue_t queue)
{
    if (m == 0 || n == 0)
        return MAGMA_SUCCESS;
    return MB_SELECT(queue, mb_zgeqrf_cuda, factor_on_host)(m, n, A, lda, tau, queue);
}

static magma_int_t factor_and_fetch(int64_t m, int64_t n, magmaDoubleComplex *A, int64_t lda,
                                    magmaDoubleComplex *tau, magma_queue_t queue)
{
    const int64_t bytes = mb_min(m, n) * (int64_t)sizeof *tau;
    void *dtau = NULL;
    magma_int_t status = mb_scratch_acquire(queue, (size_t)bytes, &dtau);
    if (status)
        return status;
    const mb_copy copy = {dtau, (char *)tau, bytes, bytes, bytes, 1, .dst_on_host = true};
    status = mb_zgeqrf(m, n, A, lda, dtau, queue);
    if (!status)
        status = queue->backend->copy(copy, queue);
    mb_scratch_release(queue, dtau);
    return status ? status : queue->backend->queue_sync(queue);
}

magma_int_t mb_zgeqrf_and_wait(int64_t m, int64_t n, magmaDoubleComplex *A, int64_t lda,
                               magmaDoubleComplex *tau)
{
    if (m == 0 || n == 0)
        return MAGMA_SUCCESS;
    struct magma_queue queue;
    const magma_int_t status = mb_queue_open_default(&queue);
    return status ? status : mb_queue_close(&queue, factor_and_fetch(m, n, A, lda, tau, &queue));
}
