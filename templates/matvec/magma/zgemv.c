/* @precisions normal z -> s d c dz sc */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zgemv.h"

#include "check.h"
#include "magma/report.h"
#include "matvec/zmatvec.h"

magma_int_t magmablas_zgemv(magma_trans_t trans, magma_int_t m, magma_int_t n,
                            magma_zscalar_t alpha, const magma_zmatrix_t *dA, magma_int_t ldda,
                            magmaDoubleComplex_const_ptr dx, magma_int_t incx, magma_zscalar_t beta,
                            magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue)
{
    const mb_zgemv_args args =
        mb_zgemv_blas(trans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    return mb_report(__func__, mb_zgemv_checked(&args, queue));
}

magma_int_t magmablas_zgemv_oop(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                magma_zscalar_t alpha, const magma_zmatrix_t *dA, magma_int_t ldda,
                                magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                magma_zscalar_t beta, magmaDoubleComplex_const_ptr dy,
                                magma_int_t incy, magmaDoubleComplex_ptr dz, magma_int_t incz,
                                magma_queue_t queue)
{
    mb_zgemv_args args = mb_zgemv_blas(trans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    args.z = mb_zvector_of(dz, args.y.n, incz);
    return mb_report(__func__, mb_zgemv_oop_checked(&args, queue));
}

#if !MAGMA_Z_IS_MIXED

magma_int_t magmablas_zgemv_conj(magma_int_t m, magma_int_t n, magma_zscalar_t alpha,
                                 const magma_zmatrix_t *dA, magma_int_t ldda,
                                 magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                 magma_zscalar_t beta, magmaDoubleComplex_ptr dy, magma_int_t incy,
                                 magma_queue_t queue)
{
    mb_zgemv_args args =
        mb_zgemv_blas(MagmaNoTrans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    args.conjugate_x = true;
    const magma_int_t status = mb_zgemv_checked(&args, queue);
    /* Without trans, every argument stands one place earlier. */
    return mb_report(__func__, mb_is_bad_argument(status) ? status + 1 : status);
}
#endif
