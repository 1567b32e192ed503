/* @precisions normal z -> s d c */
#include "kblas/zgemv.h"

#include "matvec/zmatvec.h"

int kblas_zgemv_async(char trans, int m, int n, magmaDoubleComplex alpha,
                      const magmaDoubleComplex *dA, int lda, const magmaDoubleComplex *dx, int incx,
                      magmaDoubleComplex beta, magmaDoubleComplex *dy, int incy,
                      cudaStream_t stream)
{
    const mb_zgemv_args args =
        mb_zgemv_blas(mb_trans(trans), m, n, alpha, dA, lda, dx, incx, beta, dy, incy);
    struct magma_queue queue;
    const magma_int_t status = mb_queue_on_stream(stream, &queue);
    return (int)(status ? status : mb_zgemv_checked(&args, &queue));
}

int kblas_zgemv(char trans, int m, int n, magmaDoubleComplex alpha, const magmaDoubleComplex *dA,
                int lda, const magmaDoubleComplex *dx, int incx, magmaDoubleComplex beta,
                magmaDoubleComplex *dy, int incy)
{
    return kblas_zgemv_async(trans, m, n, alpha, dA, lda, dx, incx, beta, dy, incy, NULL);
}
