/* @precisions normal z -> s d c */
#include "api/zungqr.h"

#include "api/zblock.h"
#include "api/zlaset.h"
#include "check.h"

static magma_int_t set_identity(magma_uplo_t part, int64_t m, int64_t n, magmaDoubleComplex *A,
                                int64_t lda, magma_queue_t queue)
{
    return mb_zlaset(part, m, n, MAGMA_Z_ZERO, MAGMA_Z_ONE, A, lda, queue);
}

/* Applies the blocks to the identity, last first. Each then changes only the corner from its own
 * diagonal on, and once it is loaded its columns are free to join the identity. */
static magma_int_t generate(int64_t m, int64_t n, int64_t k, magmaDoubleComplex *A, int64_t lda,
                            const magmaDoubleComplex *tau, magma_queue_t queue)
{
    mb_zblock block;
    magma_int_t status = mb_zblock_acquire(&block, m, k, n, queue);
    if (status)
        return status;
    status = set_identity(MagmaUpper, m, n, A, lda, queue);
    for (int64_t j = mb_roundup(k, block.size) - block.size; j >= 0 && !status; j -= block.size) {
        magmaDoubleComplex *corner = A + j + j * lda;
        status = mb_zblock_load(&block, MagmaForward, m - j, k - j, corner, lda, tau + j);
        /* The last block also clears the columns that hold no reflector. */
        const int64_t columns = j + block.count == k ? n - j : block.count;
        if (!status)
            status = set_identity(MagmaLower, m - j, columns, corner, lda, queue);
        if (!status)
            status = mb_zblock_apply(&block, MagmaLeft, MagmaNoTrans, m - j, n - j, corner, lda);
    }
    mb_zblock_release(&block);
    return status;
}

magma_int_t mb_zungqr(int64_t m, int64_t n, int64_t k, magmaDoubleComplex *A, int64_t lda,
                      const magmaDoubleComplex *tau, magma_queue_t queue)
{
    const magma_int_t status = MB_CHECK(m >= 0, n >= 0 && n <= m, k >= 0 && k <= n, A || n == 0,
                                        mb_ld_holds(lda, m), tau || k == 0, queue);
    if (status)
        return status;
    return k == 0 ? set_identity(MagmaFull, m, n, A, lda, queue)
                  : generate(m, n, k, A, lda, tau, queue);
}
