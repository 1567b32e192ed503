/* @precisions normal z -> s d c */
#include "api/zunmqr.h"

#include "api/zblock.h"
#include "check.h"

magma_int_t mb_zunmqr_blocked(magma_side_t side, magma_trans_t trans, int64_t m, int64_t n,
                              int64_t k, const magmaDoubleComplex *A, int64_t lda,
                              const magmaDoubleComplex *tau, magmaDoubleComplex *C, int64_t ldc,
                              magma_queue_t queue)
{
    /* Q^H C and C Q meet H(1) first. */
    const bool left = side == MagmaLeft, ascending = left != (trans == MagmaNoTrans);
    const int64_t order = left ? m : n;
    mb_zblock block;
    magma_int_t status = mb_zblock_acquire(&block, order, k, left ? n : m, queue);
    if (status)
        return status;
    const int64_t blocks = mb_ceildiv(k, block.size);
    for (int64_t b = 0; b < blocks && !status; b++) {
        const int64_t j = (ascending ? b : blocks - 1 - b) * block.size;
        status = mb_zblock_load(&block, order - j, k - j, A + j + j * lda, lda, tau + j);
        if (!status)
            status = left ? mb_zblock_apply(&block, side, trans, m - j, n, C + j, ldc)
                          : mb_zblock_apply(&block, side, trans, m, n - j, C + j * ldc, ldc);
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
    return mb_zunmqr_blocked(side, trans, m, n, k, A, lda, tau, C, ldc, queue);
}
