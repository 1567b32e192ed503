/* @precisions normal z -> s d c dz sc */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zsymv.h"

#include "magma/report.h"
#include "matvec/zmatvec.h"

magma_int_t magmablas_zsymv(magma_uplo_t uplo, magma_int_t n, magma_zscalar_t alpha,
                            const magma_zmatrix_t *dA, magma_int_t ldda,
                            magmaDoubleComplex_const_ptr dx, magma_int_t incx, magma_zscalar_t beta,
                            magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue)
{
    const mb_zsymv_args args =
        mb_zsymv_blas(false, uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    return mb_report(__func__, mb_zsymv_checked(args, queue));
}

magma_int_t magmablas_zsymv_work(magma_uplo_t uplo, magma_int_t n, magma_zscalar_t alpha,
                                 const magma_zmatrix_t *dA, magma_int_t ldda,
                                 magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                 magma_zscalar_t beta, magmaDoubleComplex_ptr dy, magma_int_t incy,
                                 magmaDoubleComplex_ptr dwork, magma_int_t lwork,
                                 magma_queue_t queue)
{
    const mb_zsymv_args args =
        mb_zsymv_blas(false, uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    return mb_report(__func__, mb_zsymv_work_checked(args, dwork, lwork, queue));
}

#if MAGMA_Z_MATRIX_IS_COMPLEX
#include "magmablas/zhemv.h"

magma_int_t magmablas_zhemv(magma_uplo_t uplo, magma_int_t n, magma_zscalar_t alpha,
                            const magma_zmatrix_t *dA, magma_int_t ldda,
                            magmaDoubleComplex_const_ptr dx, magma_int_t incx, magma_zscalar_t beta,
                            magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue)
{
    const mb_zsymv_args args =
        mb_zsymv_blas(true, uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    return mb_report(__func__, mb_zsymv_checked(args, queue));
}

magma_int_t magmablas_zhemv_work(magma_uplo_t uplo, magma_int_t n, magma_zscalar_t alpha,
                                 const magma_zmatrix_t *dA, magma_int_t ldda,
                                 magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                 magma_zscalar_t beta, magmaDoubleComplex_ptr dy, magma_int_t incy,
                                 magmaDoubleComplex_ptr dwork, magma_int_t lwork,
                                 magma_queue_t queue)
{
    const mb_zsymv_args args =
        mb_zsymv_blas(true, uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    return mb_report(__func__, mb_zsymv_work_checked(args, dwork, lwork, queue));
}
#endif
