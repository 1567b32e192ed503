/* The symmetric or Hermitian product behind every public spelling.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include "index.h"
#include "queue.h"

typedef struct {
    magma_uplo_t uplo;
    int64_t n;
    magma_zscalar_t alpha;
    const magma_zmatrix_t *A;
    int64_t lda;
    const magmaDoubleComplex *x;
    int64_t incx;
    magma_zscalar_t beta;
    magmaDoubleComplex *y;
    int64_t incy;
    bool hermitian;
} mb_zsymv_args;

/* Both check their arguments. */
MAGMA_EXTERN magma_int_t mb_zsymv(const mb_zsymv_args *args, magma_queue_t queue);
MAGMA_EXTERN magma_int_t mb_zsymv_work(const mb_zsymv_args *args, magmaDoubleComplex *work,
                                       int64_t lwork, magma_queue_t queue);

/* The workspace bound of the interface, in elements. */
static inline int64_t mb_zsymv_lwork(int64_t n, int64_t lda)
{
    return lda * mb_ceildiv(n, 64);
}

/* For n > 0 and alpha != 0. `work` is NULL, or holds mb_zsymv_lwork(n, n) elements. */
typedef magma_int_t mb_zsymv_backend(const mb_zsymv_args *args, magmaDoubleComplex *work,
                                     magma_queue_t queue);
MAGMA_EXTERN mb_zsymv_backend mb_zsymv_cuda;
MAGMA_EXTERN mb_zsymv_backend mb_zsymv_host;

/* The largest n that this GPU multiplies in one launch. */
MAGMA_EXTERN int64_t mb_zsymv_direct_limit(int device);
