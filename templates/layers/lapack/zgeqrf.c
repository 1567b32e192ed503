/* LAPACK's QR factorizations, and their Q.
 * @precisions normal z -> s d c */
#include "layers/lapack/request.h"
#include "layers/zlapack_layer.h"

void zgeqrf_(const int *m, const int *n, magmaDoubleComplex *A, const int *lda,
             magmaDoubleComplex *tau, magmaDoubleComplex *work, const int *lwork, int *info)
{
    MB_SERVE_WITH_WORK(mb_order(MB_LAPACK_QR_N, mb_min(*m, *n)), *lwork >= *n,
                       DRIVERS->geqrf(*m, *n, A, *lda, tau, MB_NO_WORK, MB_NO_INFO), m, n, A, lda,
                       tau, work, lwork, info);
}

void zgeqp3_(const int *m, const int *n, magmaDoubleComplex *A, const int *lda, int *jpvt,
             magmaDoubleComplex *tau, magmaDoubleComplex *work, const int *lwork,
             IF_COMPLEX(magma_zreal_t *rwork) int *info)
{
    MB_SERVE_WITH_WORK(mb_order(MB_LAPACK_QR_N, mb_min(*m, *n)), HAS_WORK(3.0 * *n + 1, *n + 1.0),
                       DRIVERS->geqp3(*m, *n, A, *lda, MB_INTEGERS(jpvt, *n, MB_IN_OUT), tau,
                                      MB_NO_WORK, IF_COMPLEX(NULL) MB_NO_INFO),
                       m, n, A, lda, jpvt, tau, work, lwork, IF_COMPLEX(rwork) info);
}

void zungqr_(const int *m, const int *n, const int *k, magmaDoubleComplex *A, const int *lda,
             magmaDoubleComplex *tau, magmaDoubleComplex *work, const int *lwork, int *info)
{
    MB_SERVE_WITH_WORK(mb_order(MB_LAPACK_QR_N, *k), *lwork >= *n,
                       DRIVERS->ungqr(mb_zmatrix_of(A, *m, *n, *lda), tau, *k), m, n, k, A, lda,
                       tau, work, lwork, info);
}

#define SIDES (mb_side(*side) == MagmaLeft ? *n : *m)

void zunmqr_(const char *side, const char *trans, const int *m, const int *n, const int *k,
             magmaDoubleComplex *A, const int *lda, magmaDoubleComplex *tau, magmaDoubleComplex *C,
             const int *ldc, magmaDoubleComplex *work, const int *lwork, int *info)
{
    MB_SERVE_WITH_WORK(mb_order_and_sides(MB_LAPACK_APPLY_N, *k, SIDES), *lwork >= SIDES,
                       DRIVERS->unmqr(mb_side(*side), mb_trans(*trans), *m, *n, *k, A, *lda, tau, C,
                                      *ldc, MB_NO_WORK, MB_NO_INFO),
                       side, trans, m, n, k, A, lda, tau, C, ldc, work, lwork, info);
}
