/* @precisions normal z -> s d c */
#include "api/zunmqr.h"

#include "api/zblock.h"
#include "check.h"

magma_int_t mb_zunmqr_blocked(magma_direct_t direct, magma_side_t side, magma_trans_t trans,
                              int64_t m, int64_t n, int64_t k, const magmaDoubleComplex *A,
                              int64_t lda, const magmaDoubleComplex *tau, magmaDoubleComplex *C,
                              int64_t ldc, magma_queue_t queue)
{
    /* With forward reflectors, Q^H C and C Q meet H(1) first. */
    const bool left = side == MagmaLeft, forward = direct == MagmaForward;
    const bool ascending = (left != (trans == MagmaNoTrans)) == forward;
    const int64_t order = left ? m : n;
    mb_zblock block;
    magma_int_t status = mb_zblock_acquire(&block, order, k, left ? n : m, queue);
    if (status)
        return status;
    const int64_t blocks = mb_ceildiv(k, block.size);
    for (int64_t b = 0; b < blocks && !status; b++) {
        const int64_t j = (ascending ? b : blocks - 1 - b) * block.size;
        const int64_t top = forward ? j : 0,
                      rows = order - (forward ? j : mb_max(0, k - j - block.size));
        status = mb_zblock_load(&block, direct, rows, k - j, A + top + j * lda, lda, tau + j);
        if (!status)
            status = left ? mb_zblock_apply(&block, side, trans, rows, n, C + top, ldc)
                          : mb_zblock_apply(&block, side, trans, m, rows, C + top * ldc, ldc);
    }
    mb_zblock_release(&block);
    return status;
}

magma_int_t mb_zunmqr(magma_side_t side, magma_trans_t trans, int64_t m, int64_t n, int64_t k,
                      const magmaDoubleComplex *A, int64_t lda, const magmaDoubleComplex *tau,
                      magmaDoubleComplex *C, int64_t ldc, magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0 || k == 0;
    const int64_t order = side == MagmaLeft ? m : n;
    const magma_int_t status =
        MB_CHECK(mb_is_side(side), mb_is_plain_or_adjoint(trans, MAGMA_Z_IS_COMPLEX), m >= 0,
                 n >= 0, k >= 0 && k <= order, A || empty, mb_ld_holds(lda, order), tau || empty,
                 C || empty, mb_ld_holds(ldc, m), queue);
    if (status || empty)
        return status;
    return mb_zunmqr_blocked(MagmaForward, side, trans, m, n, k, A, lda, tau, C, ldc, queue);
}
