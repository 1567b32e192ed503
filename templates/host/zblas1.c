/* @precisions normal z -> s d c */
#include "api/zblas1.h"

#include "host/blas.h"

magma_int_t mb_zaxpy_host(int64_t n, magmaDoubleComplex alpha, const magmaDoubleComplex *x,
                          int64_t incx, magmaDoubleComplex *y, int64_t incy, magma_queue_t queue)
{
    (void)queue;
    if (!mb_blas_holds_vector(n, incx) || !mb_blas_holds_vector(n, incy))
        return MAGMA_ERR_NOT_SUPPORTED;
    cblas_zaxpy((blasint)n, MB_BLAS_SCALAR(alpha), x, (blasint)incx, y, (blasint)incy);
    return MAGMA_SUCCESS;
}

magma_int_t mb_zscal_host(int64_t n, magmaDoubleComplex alpha, magmaDoubleComplex *x, int64_t incx,
                          magma_queue_t queue)
{
    (void)queue;
    if (!mb_blas_holds_vector(n, incx))
        return MAGMA_ERR_NOT_SUPPORTED;
    /* Whether OpenBLAS keeps a NaN in x when alpha is 0 depends on its version. */
    if (MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO))
        for (int64_t i = 0; i < n; i++)
            x[i * incx] = MAGMA_Z_MUL(alpha, x[i * incx]);
    else
        cblas_zscal((blasint)n, MB_BLAS_SCALAR(alpha), x, (blasint)incx);
    return MAGMA_SUCCESS;
}

magma_int_t mb_zdotc_host(bool conjugate, int64_t n, const magmaDoubleComplex *x, int64_t incx,
                          const magmaDoubleComplex *y, int64_t incy, magmaDoubleComplex *result,
                          magma_queue_t queue)
{
    (void)queue;
    if (!mb_blas_holds_vector(n, incx) || !mb_blas_holds_vector(n, incy))
        return MAGMA_ERR_NOT_SUPPORTED;
#if MAGMA_Z_IS_COMPLEX
    (conjugate ? cblas_zdotc_sub : cblas_zdotu_sub)((blasint)n, x, (blasint)incx, y, (blasint)incy,
                                                    result);
#else
    (void)conjugate;
    *result = cblas_zdotc((blasint)n, x, (blasint)incx, y, (blasint)incy);
#endif
    return MAGMA_SUCCESS;
}

magma_int_t mb_dznrm2_host(int64_t n, const magmaDoubleComplex *x, int64_t incx,
                           magma_zreal_t *result, magma_queue_t queue)
{
    (void)queue;
    if (!mb_blas_holds_vector(n, incx))
        return MAGMA_ERR_NOT_SUPPORTED;
    *result = cblas_dznrm2((blasint)n, x, (blasint)incx);
    return MAGMA_SUCCESS;
}
