/* @precisions normal z -> s d c */
#include "api/zhetrd.h"

#include "api/zlacpy.h"
#include "check.h"

mb_zsymv_args mb_zhetrd_product(const mb_zhetrd_args *a, int64_t k, const magmaDoubleComplex *v,
                                magmaDoubleComplex *y)
{
    const int64_t top = mb_zhetrd_rest(a, k);
    return (mb_zsymv_args){
        a->uplo,      a->n - k, MAGMA_Z_ONE, a->A + top + top * a->lda, a->lda, v + top, 1,
        MAGMA_Z_ZERO, y + top,  1,           MAGMA_Z_IS_COMPLEX};
}

mb_zsyr2k_args mb_zhetrd_update(const mb_zhetrd_args *a, int64_t k, const magmaDoubleComplex *panel,
                                int64_t ld, int64_t pairs)
{
    const int64_t top = mb_zhetrd_rest(a, k);
    return (mb_zsyr2k_args){a->uplo,
                            MagmaNoTrans,
                            a->n - k,
                            pairs,
                            MAGMA_Z_NEG_ONE,
                            panel + top,
                            2 * ld,
                            panel + top + ld,
                            2 * ld,
                            MAGMA_Z_ONE,
                            a->A + top + top * a->lda,
                            a->lda,
                            MAGMA_Z_IS_COMPLEX};
}

static magma_int_t check(const mb_zhetrd_args *a, bool needs_arrays)
{
    const int64_t used = needs_arrays ? a->n : 0;
    return MB_CHECK(mb_is_triangle(a->uplo), a->n >= 0, a->A || used < 1, mb_ld_holds(a->lda, a->n),
                    a->d || used < 1, a->e || used < 2, a->tau || used < 2);
}

magma_int_t mb_zhetrd(const mb_zhetrd_args *a, magma_queue_t queue)
{
    const magma_int_t status = check(a, true);
    if (status || !queue)
        return status ? status : -8;
    return a->n == 0 ? MAGMA_SUCCESS : MB_SELECT(queue, mb_zhetrd_cuda, mb_zhetrd_host)(a, queue);
}

/* Starts a copy of a matrix to the host. */
static magma_int_t fetch(int64_t m, int64_t n, int64_t size, const void *from, int64_t ld_from,
                         void *to, int64_t ld_to, magma_queue_t queue)
{
    const mb_copy copy = {from, to, ld_from * size, ld_to * size, m * size, n, .dst_on_host = true};
    return m > 0 ? queue->backend->copy(copy, queue) : MAGMA_SUCCESS;
}

/* A copy takes rectangles, so the blocks on the diagonal go through `work`. */
static magma_int_t fetch_triangle(const mb_zhetrd_args *a, magmaDoubleComplex *wA, int64_t ldwa,
                                  magmaDoubleComplex *work, magma_queue_t queue)
{
    const int64_t n = a->n, size = sizeof *wA;
    magma_int_t status = MAGMA_SUCCESS;
    for (int64_t j = 0; j < n && !status; j += MB_HETRD_NB) {
        const int64_t cols = mb_min(MB_HETRD_NB, n - j), top = mb_zhetrd_rest(a, j + cols);
        const magmaDoubleComplex *from = a->A + j * a->lda;
        status = fetch(a->uplo == MagmaLower ? n - top : j, cols, size, from + top, a->lda,
                       wA + top + j * ldwa, ldwa, queue);
        if (!status)
            status = fetch(cols, cols, size, from + j, a->lda, work + j, n, queue);
    }
    if (!status)
        status = queue->backend->queue_sync(queue);
    for (int64_t j = 0; j < n && !status; j += MB_HETRD_NB) {
        const int64_t cols = mb_min(MB_HETRD_NB, n - j);
        status = mb_zlacpy_host(a->uplo, cols, cols, work + j, n, wA + j + j * ldwa, ldwa, queue);
    }
    return status;
}

static magma_int_t reduce_and_fetch(const mb_zhetrd_args *a, magmaDoubleComplex *wA, int64_t ldwa,
                                    magmaDoubleComplex *work, magma_queue_t queue)
{
    const int64_t n = a->n;
    mb_zhetrd_args on_device = *a;
    magma_int_t status = mb_scratch_acquire(queue, (size_t)n * (sizeof *a->tau + 2 * sizeof *a->d),
                                            (void **)&on_device.tau);
    if (status)
        return status;
    on_device.d = (magma_zreal_t *)(on_device.tau + n);
    on_device.e = on_device.d + n;
    status = mb_zhetrd(&on_device, queue);
    if (!status)
        status = fetch(n, 1, sizeof *a->d, on_device.d, n, a->d, n, queue);
    if (!status)
        status = fetch(n - 1, 1, sizeof *a->e, on_device.e, n, a->e, n, queue);
    if (!status)
        status = fetch(n - 1, 1, sizeof *a->tau, on_device.tau, n, a->tau, n, queue);
    mb_scratch_release(queue, on_device.tau);
    return status ? status : fetch_triangle(a, wA, ldwa, work, queue);
}

magma_int_t mb_zhetrd_and_wait(const mb_zhetrd_args *a, magmaDoubleComplex *wA, int64_t ldwa,
                               magmaDoubleComplex *work, int64_t lwork)
{
    const bool query = lwork == -1, runs = !query && a->n > 0;
    magma_int_t status = check(a, runs);
    if (!status)
        status = MB_CHECK(MB_ANY, MB_ANY, MB_ANY, MB_ANY, MB_ANY, MB_ANY, MB_ANY, wA || !runs,
                          mb_ld_holds(ldwa, a->n), work || !(runs || query),
                          query || (lwork >= 0 && lwork / MB_HETRD_NB >= a->n));
    if (!status && runs) {
        struct magma_queue queue;
        status = mb_queue_open_default(&queue);
        if (!status)
            status = mb_queue_close(&queue, reduce_and_fetch(a, wA, ldwa, work, &queue));
    }
    if (!status && work && lwork != 0)
        work[0] = MAGMA_Z_MAKE(fmax(1, (double)a->n * MB_HETRD_NB), 0);
    return status;
}
