/* @precisions normal z -> s d c dz sc */
#include "magmablas/zsymv.h"

#include "api/zsymv.h"
#include "magma/report.h"

magma_int_t magmablas_zsymv(magma_uplo_t uplo, magma_int_t n, magma_zscalar_t alpha,
                            const magma_zmatrix_t *dA, magma_int_t ldda,
                            magmaDoubleComplex_const_ptr dx, magma_int_t incx, magma_zscalar_t beta,
                            magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue)
{
    const mb_zsymv_args args = {
        uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy, .hermitian = false};
    return mb_report(__func__, mb_zsymv(&args, queue));
}
#if !MAGMA_Z_IS_MIXED
MB_ALIAS(magmablas_zsymv_q, magmablas_zsymv);
MB_ALIAS(magma_zsymv, magmablas_zsymv);
#endif

magma_int_t magmablas_zsymv_work(magma_uplo_t uplo, magma_int_t n, magma_zscalar_t alpha,
                                 const magma_zmatrix_t *dA, magma_int_t ldda,
                                 magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                 magma_zscalar_t beta, magmaDoubleComplex_ptr dy, magma_int_t incy,
                                 magmaDoubleComplex_ptr dwork, magma_int_t lwork,
                                 magma_queue_t queue)
{
    const mb_zsymv_args args = {
        uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy, .hermitian = false};
    return mb_report(__func__, mb_zsymv_work(&args, dwork, lwork, queue));
}
