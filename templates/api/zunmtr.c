/* @precisions normal z -> s d c */
#include "api/zunmtr.h"

#include "api/zunmqr.h"
#include "check.h"

/* Without its first row, a lower triangle holds the reflectors of a QR factorization, and without
 * its first column an upper one those of a QL factorization. */
magma_int_t mb_zunmtr(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, int64_t m,
                      int64_t n, const magmaDoubleComplex *A, int64_t lda,
                      const magmaDoubleComplex *tau, magmaDoubleComplex *C, int64_t ldc,
                      magma_queue_t queue)
{
    const bool left = side == MagmaLeft;
    const int64_t order = left ? m : n;
    const bool empty = m == 0 || n == 0 || order == 1;
    const magma_int_t status =
        MB_CHECK(mb_is_side(side), mb_is_triangle(uplo),
                 mb_is_plain_or_adjoint(trans, MAGMA_Z_IS_COMPLEX), m >= 0, n >= 0, A || empty,
                 mb_ld_holds(lda, order), tau || empty, C || empty, mb_ld_holds(ldc, m), queue);
    if (status || empty)
        return status;
    const int64_t rows = left ? m - 1 : m, cols = left ? n : n - 1;
    if (uplo == MagmaLower)
        return mb_zunmqr_blocked(MagmaForward, side, trans, rows, cols, order - 1, A + 1, lda, tau,
                                 C + (left ? 1 : ldc), ldc, queue);
    return mb_zunmqr_blocked(MagmaBackward, side, trans, rows, cols, order - 1, A + lda, lda, tau,
                             C, ldc, queue);
}
