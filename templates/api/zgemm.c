/* @precisions only z -> dz sc */
#include "api/zgemm.h"

#include "api/dmatmul.h"
#include "api/zgemv.h"
#include "check.h"
#include "tuning.h"

/* The real forms take about this much scratch memory at a time, but enough columns that the real
 * product runs at full speed. */
enum { BATCH_BYTES = 192 << 20, LEAST_BATCH = 64 };

static magma_int_t merge(const mb_zgemm_args *a, magma_zreal_t *product, int64_t ld,
                         magma_queue_t queue)
{
    return MB_SELECT(queue, mb_zgemm_merge_cuda, mb_zgemm_merge_host)(a, product, ld, queue);
}

static magma_int_t by_real_columns(const mb_zgemm_args *a, magma_trans_t transa,
                                   magma_queue_t queue)
{
    const int64_t ldb = mb_roundup(a->k, 4), ldp = mb_roundup(a->m, 4);
    const int64_t column_bytes = (ldb + ldp) * (int64_t)sizeof *a->C;
    const int64_t batches = mb_ceildiv(a->n, mb_max(LEAST_BATCH, BATCH_BYTES / column_bytes));
    const int64_t batch = mb_min(a->n, mb_roundup(mb_ceildiv(a->n, batches), LEAST_BATCH));
    void *scratch = NULL;
    magma_int_t status = mb_scratch_acquire(queue, (size_t)(batch * column_bytes), &scratch);
    if (status)
        return status;
    magma_zreal_t *B = scratch, *product = B + 2 * batch * ldb;
    for (int64_t j = 0; j < a->n && !status; j += batch) {
        mb_zgemm_args part = *a;
        part.n = mb_min(batch, a->n - j);
        part.B += j * mb_zgemm_step(a);
        part.C += j * a->ldc;
        status = MB_SELECT(queue, mb_zgemm_split_cuda, mb_zgemm_split_host)(&part, B, ldb, queue);
        if (!status)
            status = mb_dmatmul(transa, MagmaNoTrans, a->m, 2 * part.n, a->k, 1, a->A, a->lda, B,
                                ldb, 0, product, ldp, queue);
        if (!status)
            status = merge(&part, product, ldp, queue);
    }
    mb_scratch_release(queue, scratch);
    return status;
}

static magma_int_t multiply(const mb_zgemm_args *a, magma_queue_t queue)
{
    const bool transposed = mb_transposes(a->transa);
    const magma_trans_t transa = transposed ? MagmaTrans : MagmaNoTrans;
    const int64_t rows = transposed ? a->k : a->m, cols = transposed ? a->m : a->k;
    if (a->n == 1) {
        const mb_zgemv_args one = {
            transa,          rows,    cols, a->alpha, a->A, a->lda, a->B,
            mb_zgemm_inc(a), a->beta, a->C, 1,        a->C, 1,      mb_conjugates(a->transb)};
        return mb_zgemv_run(&one, queue);
    }
#ifdef MAGMA_HAVE_CUDA
    /* For few columns, the real product is also one read of A, and on the tensor cores. It only
     * loses where its three launches count. */
    if (a->n <= MB_FEW_COLUMNS && queue->backend == &mb_cuda_backend &&
        mb_strips_are_small(rows, cols, transposed, queue->backend->device_arch(queue->device)))
        return mb_zgemm_few_cuda(a, queue);
#endif
    return by_real_columns(a, transa, queue);
}

magma_int_t mb_zgemm(const mb_zgemm_args *a, magma_queue_t queue)
{
    const bool empty = a->m == 0 || a->n == 0;
    const bool unread = empty || a->k == 0 || MAGMA_Z_EQUAL(a->alpha, MAGMA_Z_ZERO);
    const magma_int_t status = MB_CHECK(
        mb_is_trans(a->transa), mb_is_trans(a->transb), a->m >= 0, a->n >= 0, a->k >= 0, MB_ANY,
        a->A || unread, mb_ld_holds(a->lda, mb_transposes(a->transa) ? a->k : a->m), a->B || unread,
        mb_ld_holds(a->ldb, mb_transposes(a->transb) ? a->n : a->k), MB_ANY, a->C || empty,
        mb_ld_holds(a->ldc, a->m), queue);
    if (status || empty || (unread && MAGMA_Z_EQUAL(a->beta, MAGMA_Z_ONE)))
        return status;
    if (!unread)
        return multiply(a, queue);
    mb_zgemm_args scaling = *a;
    scaling.alpha = MAGMA_Z_ZERO;
    return merge(&scaling, NULL, 0, queue);
}
