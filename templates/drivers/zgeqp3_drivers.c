/* @precisions normal z -> s d c */
#include <stdlib.h>

#include "blas/zblas.h"
#include "drivers/zdrivers.h"
#include "magma/batched.h"
#include "magmablas/zgeqp3.h"
#include "qr/zgeqp3.h"

typedef struct {
    mb_zgeqp3_args of;
    const magma_int_t *marks; /* on the host: not 0 for a fixed column */
} marked_args;

/* The swaps are part of the plan, so that a lack of memory changes nothing. */
static void factor_marked(mb_call *call, const void *arguments, mb_chunk chunk)
{
    (void)chunk;
    const marked_args *marked = arguments;
    mb_zgeqp3_args a = marked->of;
    for (int64_t j = 0; j < a.A.n; j++) {
        if (marked->marks[j] && j != a.fixed && a.A.m > 0)
            MB_RUN(call, mb_zswap_cuda, mb_zswap_host, mb_zmatrix_column(a.A, a.fixed),
                   mb_zmatrix_column(a.A, j));
        a.fixed += marked->marks[j] != 0;
    }
    mb_zgeqp3(call, &a);
}

/* Replaces the marks by the order that those swaps give. */
static void order_of_marks(int64_t n, magma_int_t *jpvt)
{
    for (int64_t j = 0, fixed = 0; j < n; j++) {
        const int64_t place = jpvt[j] ? fixed++ : j;
        jpvt[j] = jpvt[place];
        jpvt[place] = (magma_int_t)(j + 1);
    }
}

/* CUDA tells by its address where `to` is. */
static void fetch(mb_call *call, const void *from, void *to, int64_t bytes)
{
    mb_call_copy(call, (mb_copy){from, to, bytes, bytes, bytes, 1, .dst_on_host = true});
}

static void factor_and_wait(mb_call *call, mb_zmatrix A, magma_int_t *jpvt, magmaDoubleComplex *tau)
{
    if (call->status || A.n == 0)
        return;
    magma_int_t *const order = calloc((size_t)A.n, sizeof *order);
    if (!order) {
        mb_note(call, MAGMA_ERR_HOST_ALLOC);
        return;
    }
    marked_args a = {.of.A = A, .marks = jpvt};
    a.of.jpvt = mb_integers_single(mb_scratch(call, A.n, sizeof *jpvt));
    a.of.tau = mb_zvector_scratch(call, mb_min(A.m, A.n));
    mb_in_chunks(call, 1, (mb_member_cost){.elements = mb_max(1, A.m) * A.n}, factor_marked, &a);
    fetch(call, a.of.tau.data, tau, a.of.tau.n * (int64_t)sizeof *tau);
    fetch(call, a.of.jpvt.data, order, A.n * (int64_t)sizeof *order);
    mb_call_wait(call);
    if (!call->status) {
        order_of_marks(A.n, jpvt);
        for (int64_t j = 0; j < A.n; j++)
            order[j] = jpvt[order[j] - 1];
        for (int64_t j = 0; j < A.n; j++)
            jpvt[j] = order[j];
    }
    free(order);
}

magma_int_t magma_zgeqp3(magma_int_t m, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magma_int_t *jpvt, magmaDoubleComplex *tau, magmaDoubleComplex *work,
                         magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                         magma_zreal_t *rwork __attribute__((unused)),
#endif
                         magma_int_t *info)
{
    const mb_zmatrix host = mb_zmatrix_of(A, m, n, lda);
    const bool is_query = lwork == -1, idle = is_query || m == 0 || n == 0;
    magma_int_t status =
        MB_CHECK(m >= 0, n >= 0, MB_MATRIX_AT(MB_HOST, host, idle), jpvt || is_query || n == 0,
                 tau || idle, MB_WORKSPACE(work, lwork, !idle, is_query));
    if (!status)
        status = MB_CHECK_FROM(9 + MAGMA_Z_IS_COMPLEX, info);
    if (!status && !is_query) {
        mb_driver driver;
        mb_call *call = mb_zdrivers_begin(&driver, MB_HOST, MB_HOST_REDUCE_N, host, 0);
        do
            factor_and_wait(call, mb_zstaged_matrix(&driver, MagmaFull, host, MB_IN_OUT), jpvt,
                            tau);
        while (mb_driver_retries_on_host(&driver));
        status = mb_driver_end(&driver);
    }
    if (!status)
        mb_zworkspace_report(work, lwork != 0, 3 * (double)n + 1);
    return mb_report_info(__func__, status, info);
}

static magma_int_t check(magma_queue_t queue, mb_zmatrix A, const magma_int_t *jpvt,
                         const magmaDoubleComplex *tau, bool is_query)
{
    const bool idle = is_query || A.m == 0 || A.n == 0;
    return MB_CHECK(A.m >= 0, A.n >= 0, MB_MATRIX(queue, A, idle), jpvt || is_query || A.n == 0,
                    tau || idle);
}

magma_int_t magma_zgeqp3_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *jpvt, magmaDoubleComplex *tau,
                             magmaDoubleComplex_ptr dwork, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                             magma_zreal_t *rwork __attribute__((unused)),
#endif
                             magma_int_t *info)
{
    (void)dwork;
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    magma_int_t status = check(NULL, A, jpvt, tau, lwork == -1);
    if (!status)
        status = lwork < -1 ? -8 : MB_CHECK_FROM(9 + MAGMA_Z_IS_COMPLEX, info);
    if (status || lwork == -1)
        return mb_report_info(__func__, status, info);
    mb_driver driver;
    factor_and_wait(mb_driver_begin(&driver), A, jpvt, tau);
    return mb_report_info(__func__, mb_driver_end(&driver), info);
}

magma_int_t magma_zgeqp3_expert_gpu_work(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                         magma_int_t ldda, magma_int_t *jpvt,
                                         magmaDoubleComplex *tau, void *host_work,
                                         magma_int_t *lwork_host, void *device_work,
                                         magma_int_t *lwork_device, magma_int_t *info,
                                         magma_queue_t queue)
{
    (void)host_work, (void)device_work;
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    const bool is_query = (lwork_host && *lwork_host < 0) || (lwork_device && *lwork_device < 0);
    magma_int_t status = check(queue, A, jpvt, tau, is_query);
    if (!status)
        status = MB_CHECK_FROM(8, lwork_host, MB_ANY, lwork_device, info, queue || is_query);
    if (!status && is_query && lwork_host && lwork_device)
        *lwork_host = *lwork_device = sizeof *dA;
    if (status || is_query)
        return mb_report_info(__func__, status, info);
    mb_call call = mb_call_begin(queue, mb_wait_before(queue, MAGMA_SUCCESS));
    factor_and_wait(&call, A, jpvt, tau);
    return mb_report_info(__func__, mb_call_end(&call), info);
}

magma_int_t magma_get_zgeqp3_nb(magma_int_t m, magma_int_t n)
{
    (void)m, (void)n;
    return MB_GEQP3_PANEL;
}
