/* The real products are OpenBLAS's. It has no mixed ones, and its complex ones (0.3.21) read past
 * the end of a vector.
 * @precisions normal z -> s d c dz sc */
#include "api/zgemv_pair.h"
#include "api/zrescale.h"
#include "host/blas.h"

magma_int_t mb_zgemv_host(const mb_zgemv_args *a, magma_queue_t queue)
{
    const bool transposed = mb_transposes(a->trans);
#if MAGMA_Z_IS_COMPLEX
    return mb_zgemv_pair_host(transposed ? NULL : a, transposed ? a : NULL, queue);
#else
    const int64_t length = mb_zgemv_y_length(a);
    if (!mb_blas_holds(a->lda) || !mb_blas_holds_vector(mb_zgemv_x_length(a), a->incx) ||
        !mb_blas_holds_vector(length, a->incz))
        return MAGMA_ERR_NOT_SUPPORTED;
    mb_zrescale(length, a->beta, a->y, a->incy, a->z, a->incz, queue);
    cblas_zgemv(CblasColMajor, transposed ? CblasTrans : CblasNoTrans, (blasint)a->m, (blasint)a->n,
                a->alpha, a->A, (blasint)a->lda, a->x, (blasint)a->incx, 1, a->z, (blasint)a->incz);
    return MAGMA_SUCCESS;
#endif
}
