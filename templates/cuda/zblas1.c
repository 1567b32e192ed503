/* @precisions normal z -> s d c */
#include "api/zblas1.h"

#include "cuda/cublas.h"

magma_int_t mb_zaxpy_cuda(int64_t n, magmaDoubleComplex alpha, const magmaDoubleComplex *x,
                          int64_t incx, magmaDoubleComplex *y, int64_t incy, magma_queue_t queue)
{
    const mb_cublas_state state = mb_cublas_enter(queue);
    return mb_cublas_leave(queue, state,
                           cublasZaxpy_64(queue->cublas, n, &alpha, x, incx, y, incy));
}

magma_int_t mb_zscal_cuda(int64_t n, magmaDoubleComplex alpha, magmaDoubleComplex *x, int64_t incx,
                          magma_queue_t queue)
{
    const mb_cublas_state state = mb_cublas_enter(queue);
    return mb_cublas_leave(queue, state, cublasZscal_64(queue->cublas, n, &alpha, x, incx));
}

magma_int_t mb_zdotc_cuda(bool conjugate, int64_t n, const magmaDoubleComplex *x, int64_t incx,
                          const magmaDoubleComplex *y, int64_t incy, magmaDoubleComplex *result,
                          magma_queue_t queue)
{
    const mb_cublas_state state = mb_cublas_enter(queue);
    return mb_cublas_leave(
        queue, state,
        (conjugate ? cublasZdotc_64 : cublasZdotu_64)(queue->cublas, n, x, incx, y, incy, result));
}

magma_int_t mb_dznrm2_cuda(int64_t n, const magmaDoubleComplex *x, int64_t incx,
                           magma_zreal_t *result, magma_queue_t queue)
{
    const mb_cublas_state state = mb_cublas_enter(queue);
    return mb_cublas_leave(queue, state, cublasDznrm2_64(queue->cublas, n, x, incx, result));
}
