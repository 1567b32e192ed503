/* @precisions normal z -> s d c dz sc */
#include "magmablas/zgemv_pair.h"

#include "api/zgemv_pair.h"
#include "magma/report.h"

magma_int_t magmablas_zgemv_pair(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                 magma_zscalar_t alpha, const magma_zmatrix_t *dA, magma_int_t ldda,
                                 magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                 magmaDoubleComplex_const_ptr du, magma_int_t incu,
                                 magma_zscalar_t beta, magmaDoubleComplex_ptr dy, magma_int_t incy,
                                 magmaDoubleComplex_ptr dv, magma_int_t incv, magma_queue_t queue)
{
    const mb_zgemv_args plain = {MagmaNoTrans, m,    n,  alpha, dA,      ldda,        dx,
                                 incx,         beta, dy, incy,  .z = dy, .incz = incy};
    const mb_zgemv_args transposed = {trans, m,    n,  alpha, dA,      ldda,        du,
                                      incu,  beta, dv, incv,  .z = dv, .incz = incv};
    return mb_report(__func__, mb_zgemv_pair(&plain, &transposed, queue));
}
