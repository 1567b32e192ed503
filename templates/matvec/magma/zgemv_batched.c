/* @precisions normal z -> s d c */
#include "magmablas/zgemv_batched.h"

#include "magma/report.h"
#include "matvec/zmatvec.h"
#include "stack.h"

static bool is_empty(mb_zmatrix A)
{
    return A.m == 0 || A.n == 0 || A.stack.count == 0;
}

static magma_int_t multiply(mb_zgemv_args *a, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    a->z = a->y;
    if (!call.status && !is_empty(a->A))
        mb_zgemv(&call, a);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgemv_batched(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA,
                                    magma_int_t ldda, magmaDoubleComplex const *const *dx,
                                    magma_int_t incx, magmaDoubleComplex beta,
                                    magmaDoubleComplex **dy, magma_int_t incy, magma_int_t count,
                                    magma_queue_t queue)
{
    mb_zgemv_args a = mb_zgemv_blas(trans, m, n, alpha, NULL, ldda, NULL, incx, beta, NULL, incy);
    a.A.stack = mb_pointed(dA, count);
    a.x = mb_zvector_pointed(dx, a.x.n, incx, count);
    a.y = mb_zvector_pointed(dy, a.y.n, incy, count);
    const bool empty = is_empty(a.A), unread = empty || !mb_zgemv_reads_matrix(&a);
    const magma_int_t status =
        MB_CHECK(mb_is_blas_trans(trans), m >= 0, n >= 0, MB_ANY, MB_POINTED(queue, a.A, unread),
                 MB_MEMBERS(queue, a.x, unread), incx != 0, MB_ANY, MB_MEMBERS(queue, a.y, empty),
                 incy != 0, count >= 0, queue);
    return mb_report(__func__, multiply(&a, queue, status));
}

magma_int_t magmablas_zgemv_batched_strided(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                            magmaDoubleComplex alpha,
                                            magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                            magma_int_t strideA, magmaDoubleComplex_const_ptr dx,
                                            magma_int_t incx, magma_int_t stridex,
                                            magmaDoubleComplex beta, magmaDoubleComplex_ptr dy,
                                            magma_int_t incy, magma_int_t stridey,
                                            magma_int_t count, magma_queue_t queue)
{
    mb_zgemv_args a = mb_zgemv_blas(trans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
    a.A.stack = mb_strided(strideA, count);
    a.x.stack = mb_strided(stridex, count);
    a.y.stack = mb_strided(stridey, count);
    const bool empty = is_empty(a.A), unread = empty || !mb_zgemv_reads_matrix(&a);
    const magma_int_t status = MB_CHECK(
        mb_is_blas_trans(trans), m >= 0, n >= 0, MB_ANY, MB_MATRIX(queue, a.A, unread), MB_ANY,
        MB_ARRAY(queue, dx, unread), incx != 0, MB_ANY, MB_ANY, MB_ARRAY(queue, dy, empty),
        incy != 0, empty || mb_are_apart(1, a.y.n, mb_abs(incy), a.y.stack), count >= 0, queue);
    return mb_report(__func__, multiply(&a, queue, status));
}
