/* @precisions normal z -> s d c */
#include "blas/cuda/zbatches.h"

#include "blas/zblas.h"

void mb_zbatches_run(mb_call *call, mb_zmatrix result, magmaDoubleComplex beta, mb_chunk_work *work,
                     const void *arguments)
{
    const int64_t count = result.stack.count, batch = call->batch_members;
    if (count <= batch || count > 2 * batch) {
        work(call, arguments, (mb_chunk){.count = count});
        return;
    }
    /* The members that both batches have get their old values back in between. */
    MB_SCOPE(call);
    const mb_chunk both = {.first = count - batch, .count = 2 * batch - count};
    const bool restores = both.count > 0 && !MAGMA_Z_EQUAL(beta, MAGMA_Z_ZERO);
    const mb_zmatrix shared = mb_zmatrix_chunk(result, both),
                     old = mb_zmatrix_scratch_stack(call, result.m, result.n,
                                                    restores ? both.count : 0);
    if (restores)
        mb_zlacpy(call, MagmaFull, shared, old);
    work(call, arguments, (mb_chunk){.count = batch});
    if (restores)
        mb_zlacpy(call, MagmaFull, old, shared);
    work(call, arguments, (mb_chunk){.first = both.first, .count = batch});
}
