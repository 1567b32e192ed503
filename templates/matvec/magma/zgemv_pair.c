/* @precisions normal z -> s d c dz sc */
#include "magmablas/zgemv_pair.h"

#include "check.h"
#include "magma/report.h"
#include "matvec/zmatvec.h"

magma_int_t magmablas_zgemv_pair(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                 magma_zscalar_t alpha, const magma_zmatrix_t *dA, magma_int_t ldda,
                                 magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                                 magmaDoubleComplex_const_ptr du, magma_int_t incu,
                                 magma_zscalar_t beta, magmaDoubleComplex_ptr dy, magma_int_t incy,
                                 magmaDoubleComplex_ptr dv, magma_int_t incv, magma_queue_t queue)
{
    const mb_zgemv_args plain =
        mb_zgemv_blas(MagmaNoTrans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    const mb_zgemv_args transposed =
        mb_zgemv_blas(trans, m, n, alpha, dA, ldda, du, incu, beta, dv, incv);
    const bool unread = !mb_zgemv_reads_matrix(&plain), empty = m == 0 || n == 0;
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_transposes(trans), m >= 0, n >= 0, MB_ANY, MB_ARRAY(queue, dA, unread),
                        mb_ld_holds(ldda, m), MB_ARRAY(queue, dx, unread), incx != 0,
                        MB_ARRAY(queue, du, unread), incu != 0, MB_ANY, MB_ARRAY(queue, dy, empty),
                        incy != 0, MB_ARRAY(queue, dv, empty), incv != 0, queue));
    if (unread) {
        mb_zgemv(&call, &plain);
        mb_zgemv(&call, &transposed);
    } else {
        MB_RUN(&call, mb_zgemv_pair_cuda, mb_zgemv_pair_host, &plain, &transposed);
    }
    return mb_report(__func__, mb_call_end(&call));
}
