/* A real matrix times a complex one.
 * @precisions only z -> dz sc */
#pragma once

#include "options.h"
#include "queue.h"

typedef struct {
    magma_trans_t transa, transb;
    int64_t m, n, k;
    magma_zscalar_t alpha;
    const magma_zmatrix_t *A;
    int64_t lda;
    const magmaDoubleComplex *B;
    int64_t ldb;
    magma_zscalar_t beta;
    magmaDoubleComplex *C;
    int64_t ldc;
} mb_zgemm_args;

/* Element (l, j) of op(B) is B[l * inc + j * step]. */
static inline int64_t mb_zgemm_inc(const mb_zgemm_args *a)
{
    return mb_transposes(a->transb) ? a->ldb : 1;
}

static inline int64_t mb_zgemm_step(const mb_zgemm_args *a)
{
    return mb_transposes(a->transb) ? 1 : a->ldb;
}

/* Checks its arguments. */
MAGMA_EXTERN magma_int_t mb_zgemm(const mb_zgemm_args *args, magma_queue_t queue);

/* One kernel multiplies up to this many columns. */
#define MB_FEW_COLUMNS 4
MAGMA_EXTERN magma_int_t mb_zgemm_few_cuda(const mb_zgemm_args *args, magma_queue_t queue);

/* Column j of a complex matrix is columns 2 j and 2 j + 1 of its real form. `split` writes that of
 * op(B). `merge` takes that of the product, or NULL for zero, and updates C. */
typedef magma_int_t mb_zgemm_form_t(const mb_zgemm_args *args, magma_zreal_t *form, int64_t ld,
                                    magma_queue_t queue);
MAGMA_EXTERN mb_zgemm_form_t mb_zgemm_split_cuda;
MAGMA_EXTERN mb_zgemm_form_t mb_zgemm_split_host;
MAGMA_EXTERN mb_zgemm_form_t mb_zgemm_merge_cuda;
MAGMA_EXTERN mb_zgemm_form_t mb_zgemm_merge_host;
