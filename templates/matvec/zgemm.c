/* @precisions only z -> dz sc */
#include "matvec/zgemm.h"

#include "blas/dblas.h"
#include "matvec/zmatvec.h"

/* The real forms take about this much scratch memory at a time, but enough columns that the real
 * product runs at full speed. */
enum { BATCH_BYTES = 192 << 20, LEAST_BATCH = 64 };

static mb_dmatrix real_form(mb_call *call, int64_t m, int64_t n)
{
    const int64_t ld = mb_roundup(m, 4);
    return mb_dmatrix_of(mb_scratch(call, 2 * n * ld, sizeof(magma_zreal_t)), m, 2 * n, ld);
}

static void by_real_columns(mb_call *call, const mb_zgemm_args *a, magma_trans_t transa, int64_t k)
{
    const int64_t m = a->C.m, n = a->C.n, column_bytes = (m + k) * (int64_t)sizeof *a->C.data;
    const int64_t batches = mb_ceildiv(n, mb_max(LEAST_BATCH, BATCH_BYTES / column_bytes));
    const int64_t batch = mb_min(n, mb_roundup(mb_ceildiv(n, batches), LEAST_BATCH));
    for (int64_t j = 0; j < n; j += batch) {
        MB_SCOPE(call);
        mb_zgemm_args part = *a;
        part.C = mb_zmatrix_columns(a->C, j, mb_min(batch, n - j));
        part.B = mb_transposes(a->transb) ? mb_zmatrix_block(a->B, j, 0, part.C.n, k)
                                          : mb_zmatrix_columns(a->B, j, part.C.n);
        const mb_dmatrix B = real_form(call, k, part.C.n), product = real_form(call, m, part.C.n);
        MB_RUN(call, mb_zgemm_split_cuda, mb_zgemm_split_host, &part, B);
        mb_dmatmul(call, transa, MagmaNoTrans, 1, a->A, B, 0, product);
        MB_RUN(call, mb_zgemm_merge_cuda, mb_zgemm_merge_host, &part, product);
    }
}

static void multiply(mb_call *call, const mb_zgemm_args *a, int64_t k)
{
    const magma_trans_t transa = mb_transposes(a->transa) ? MagmaTrans : MagmaNoTrans;
    if (a->C.n == 1) {
        const mb_zvector c = mb_zmatrix_column(a->C, 0);
        mb_zgemv(call, &(mb_zgemv_args){.trans = transa,
                                        .alpha = a->alpha,
                                        .beta = a->beta,
                                        .A = a->A,
                                        .x = mb_zvector_of(a->B.data, k, mb_zgemm_inc(a)),
                                        .y = c,
                                        .z = c,
                                        .conjugate_x = mb_conjugates(a->transb)});
        return;
    }
    if (!MB_TRY_CUDA(call, mb_zgemm_few_cuda, a) && !MB_TRY_CUDA(call, mb_zgemm_small_cuda, a))
        by_real_columns(call, a, transa, k);
}

void mb_zgemm(mb_call *call, const mb_zgemm_args *a)
{
    const int64_t k = mb_transposes(a->transa) ? a->A.m : a->A.n;
    if (call->status || a->C.m == 0 || a->C.n == 0)
        return;
    if (k > 0 && !MAGMA_Z_EQUAL(a->alpha, MAGMA_Z_ZERO)) {
        multiply(call, a, k);
    } else if (!MAGMA_Z_EQUAL(a->beta, MAGMA_Z_ONE)) {
        mb_zgemm_args scaling = *a;
        scaling.alpha = MAGMA_Z_ZERO;
        MB_RUN(call, mb_zgemm_merge_cuda, mb_zgemm_merge_host, &scaling, (mb_dmatrix){0});
    }
}
