/* @precisions normal z -> c */
#include "kblas/zhemv.h"

#include "matvec/zmatvec.h"

int kblas_zhemv_async(char uplo, int n, magmaDoubleComplex alpha, const magmaDoubleComplex *dA,
                      int lda, const magmaDoubleComplex *dx, int incx, magmaDoubleComplex beta,
                      magmaDoubleComplex *dy, int incy, cudaStream_t stream)
{
    const mb_zsymv_args args =
        mb_zsymv_blas(true, mb_uplo(uplo), n, alpha, dA, lda, dx, incx, beta, dy, incy);
    struct magma_queue queue;
    const magma_int_t status = mb_queue_on_stream(stream, &queue);
    return (int)(status ? status : mb_zsymv_checked(args, &queue));
}

int kblas_zhemv(char uplo, int n, magmaDoubleComplex alpha, const magmaDoubleComplex *dA, int lda,
                const magmaDoubleComplex *dx, int incx, magmaDoubleComplex beta,
                magmaDoubleComplex *dy, int incy)
{
    return kblas_zhemv_async(uplo, n, alpha, dA, lda, dx, incx, beta, dy, incy, NULL);
}
