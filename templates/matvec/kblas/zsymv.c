/* @precisions normal z -> s d c */
#include "kblas/zsymv.h"

#include "matvec/zmatvec.h"

int kblas_zsymv_async(char uplo, int n, magmaDoubleComplex alpha, const magmaDoubleComplex *dA,
                      int lda, const magmaDoubleComplex *dx, int incx, magmaDoubleComplex beta,
                      magmaDoubleComplex *dy, int incy, cudaStream_t stream)
{
    const mb_zsymv_args args =
        mb_zsymv_blas(false, mb_uplo(uplo), n, alpha, dA, lda, dx, incx, beta, dy, incy);
    struct magma_queue queue;
    const magma_int_t status = mb_queue_on_stream(stream, &queue);
    return (int)(status ? status : mb_zsymv_checked(args, &queue));
}

int kblas_zsymv(char uplo, int n, magmaDoubleComplex alpha, const magmaDoubleComplex *dA, int lda,
                const magmaDoubleComplex *dx, int incx, magmaDoubleComplex beta,
                magmaDoubleComplex *dy, int incy)
{
    return kblas_zsymv_async(uplo, n, alpha, dA, lda, dx, incx, beta, dy, incy, NULL);
}
