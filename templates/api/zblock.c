/* @precisions normal z -> s d c */
#include "api/zblock.h"

#include "api/zlarfb.h"

/* Wider blocks mean fewer launches and faster products, but T's share of the work is size / width.
 */
static int64_t block_size(int64_t width, magma_queue_t queue)
{
    if (queue->backend == &mb_host_backend)
        return 64;
    return width >= 2048 ? 256 : 128;
}

magma_int_t mb_zblock_acquire(mb_zblock *block, int64_t order, int64_t k, int64_t width,
                              magma_queue_t queue)
{
    const int64_t size = mb_min(k, block_size(width, queue));
    const int64_t lde = mb_scratch_aligned(order), ldt = mb_scratch_aligned(size);
    const int64_t elements = (lde + 2 * ldt) * size + mb_zlarfb_lwork(width, size);
    magmaDoubleComplex *E = NULL;
    const magma_int_t status = mb_scratch_acquire(queue, (size_t)elements * sizeof *E, (void **)&E);
    if (status)
        return status;
    magmaDoubleComplex *G = E + lde * size, *T = G + ldt * size;
    *block = (mb_zblock){size, 0, {E, lde, G, T, ldt, .full = true}, T + ldt * size, queue};
    return MAGMA_SUCCESS;
}

void mb_zblock_release(const mb_zblock *block)
{
    mb_scratch_release(block->queue, block->parts.E);
}

magma_int_t mb_zblock_load(mb_zblock *block, magma_direct_t direct, int64_t order, int64_t k,
                           const magmaDoubleComplex *A, int64_t lda, const magmaDoubleComplex *tau)
{
    block->count = mb_min(k, block->size);
    return mb_zlarft_steps(direct, MagmaColumnwise, order, block->count, A, lda, tau, &block->parts,
                           block->queue);
}

magma_int_t mb_zblock_apply(const mb_zblock *block, magma_side_t side, magma_trans_t trans,
                            int64_t m, int64_t n, magmaDoubleComplex *C, int64_t ldc)
{
    const mb_zlarft_results *p = &block->parts;
    const mb_zlarfb_args args = {side,   trans, MagmaColumnwise, m, n,  block->count, p->E,
                                 p->lde, p->T,  p->ldt,          C, ldc};
    return mb_zlarfb(&args, block->work, block->queue);
}
