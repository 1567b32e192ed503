/* @precisions normal z -> s d c */
#include "magmablas/zgeadd.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"

/* B is argument number `position`. */
static magma_int_t add(magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta,
                       mb_zmatrix B, int position, magma_queue_t queue)
{
    const bool empty = A.m == 0 || A.n == 0, unread = empty || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    mb_call call =
        mb_call_begin(queue, MB_CHECK(A.m >= 0, A.n >= 0, MB_ANY, MB_MATRIX(queue, A, unread)));
    mb_note(&call, MB_CHECK_FROM(position, MB_MATRIX(queue, B, empty), queue));
    mb_zgeadd(&call, alpha, A, beta, B);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgeadd2(magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                              magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                              magmaDoubleComplex beta, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                              magma_queue_t queue)
{
    return mb_report(__func__, add(alpha, mb_zmatrix_of(dA, m, n, ldda), beta,
                                   mb_zmatrix_of(dB, m, n, lddb), 7, queue));
}

magma_int_t magmablas_zgeadd(magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_queue_t queue)
{
    return mb_report(__func__, add(alpha, mb_zmatrix_of(dA, m, n, ldda), MAGMA_Z_ONE,
                                   mb_zmatrix_of(dB, m, n, lddb), 6, queue));
}
