/* z = alpha op(A) x + beta y, behind every public spelling of the general product.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include "options.h"
#include "queue.h"

typedef struct {
    magma_trans_t trans;
    int64_t m, n;
    magma_zscalar_t alpha;
    const magma_zmatrix_t *A;
    int64_t lda;
    const magmaDoubleComplex *x;
    int64_t incx;
    magma_zscalar_t beta;
    const magmaDoubleComplex *y;
    int64_t incy;
    magmaDoubleComplex *z;
    int64_t incz;
    bool conjugate_x;
} mb_zgemv_args;

static inline int64_t mb_zgemv_x_length(const mb_zgemv_args *a)
{
    return mb_transposes(a->trans) ? a->m : a->n;
}

static inline int64_t mb_zgemv_y_length(const mb_zgemv_args *a)
{
    return mb_transposes(a->trans) ? a->n : a->m;
}

static inline bool mb_zgemv_reads_matrix(const mb_zgemv_args *a)
{
    return a->m > 0 && a->n > 0 && !MAGMA_Z_EQUAL(a->alpha, MAGMA_Z_ZERO);
}

typedef magma_int_t mb_zgemv_t(const mb_zgemv_args *args, magma_queue_t queue);
/* These check their arguments, and number them as the form in place and the one out of place do. */
MAGMA_EXTERN mb_zgemv_t mb_zgemv;
MAGMA_EXTERN mb_zgemv_t mb_zgemv_oop;
/* For arguments that are known to be good. */
MAGMA_EXTERN mb_zgemv_t mb_zgemv_run;
/* For those that also read the matrix. */
MAGMA_EXTERN mb_zgemv_t mb_zgemv_cuda;
MAGMA_EXTERN mb_zgemv_t mb_zgemv_host;
