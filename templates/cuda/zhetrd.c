/* Panels, with a symv and one kernel of ours for each column, until the rest of the matrix fits in
 * the card's shared memory. One kernel then reduces all of that.
 * @precisions normal z -> s d c */
#include "cuda/zhetrd.h"

#include "cuda/device.h"
#include "cuda/status.h"
#include "cuda/zsyr2k.h"
#include "tuning.h"

typedef struct {
    const mb_zhetrd_args *a;
    mb_zhetrd_panel panel;
    magmaDoubleComplex *symv_work;
    void *board;
    int64_t steps;
    magma_queue_t queue;
} reduction;

static magma_int_t reduce_panel(reduction *r)
{
    const mb_zhetrd_panel *p = &r->panel;
    magma_int_t status = mb_zhetrd_panel_step(r->a, p, 0, r->board, r->steps++, r->queue);
    for (int pair = 0; pair < p->pairs && !status; pair++) {
        magmaDoubleComplex *v = p->columns + 2 * p->ld * pair;
        const mb_zsymv_args product = mb_zhetrd_product(r->a, p->first + pair + 1, v, v + p->ld);
        status = mb_zsymv_cuda(&product, r->symv_work, r->queue);
        if (!status)
            status = mb_zhetrd_panel_step(r->a, p, pair + 1, r->board, r->steps++, r->queue);
    }
    if (status)
        return status;
    /* syr2k's third way would take a whole square of scratch memory. */
    const mb_zsyr2k_args update =
        mb_zhetrd_update(r->a, p->first + p->pairs, p->columns, p->ld, p->pairs);
    const bool one_pass =
        update.k <= mb_zsyr2k_pass_limit(update.n, mb_cuda_device(r->queue->device)->arch);
    return (one_pass ? mb_zsyr2k_one_pass : mb_zsyr2k_cublas)(&update, r->queue);
}

magma_int_t mb_zhetrd_cuda(const mb_zhetrd_args *a, magma_queue_t queue)
{
    const int64_t n = a->n, tail = mb_min(n, mb_zhetrd_tail_limit(queue->device)), head = n - tail;
    const int64_t widest =
        mb_min(mb_tuned(MB_HETRD_PANEL, mb_cuda_device(queue->device)->arch), MB_HETRD_MOST_PAIRS);
    const int64_t pairs = mb_min(widest, head), ld = mb_scratch_aligned(n);
    const int blocks = mb_zhetrd_panel_blocks(n, queue);
    const size_t tail_bytes = mb_zhetrd_tail_board_bytes(tail);
    const size_t board_bytes =
        (size_t)mb_roundup((int64_t)(tail_bytes + mb_zhetrd_panel_board_bytes(blocks)), 128);
    const int64_t elements = head ? 2 * pairs * (ld + blocks) + mb_zsymv_lwork(n, n) : 0;
    char *memory = NULL;
    magma_int_t status =
        mb_scratch_acquire(queue, board_bytes + (size_t)elements * sizeof *a->A, (void **)&memory);
    if (status)
        return status;
    reduction r = {a, .board = memory + tail_bytes, .queue = queue};
    status = mb_cuda_status(cudaMemsetAsync(memory, 0, board_bytes, queue->stream));
    for (int64_t first = 0; first < head && !status; first += pairs) {
        magmaDoubleComplex *columns = (magmaDoubleComplex *)(memory + board_bytes);
        r.symv_work = columns + 2 * pairs * ld;
        r.panel = (mb_zhetrd_panel){first,
                                    (int)mb_min(pairs, head - first),
                                    mb_zhetrd_panel_blocks(n - first, queue),
                                    columns,
                                    ld,
                                    r.symv_work + mb_zsymv_lwork(n, n)};
        status = reduce_panel(&r);
    }
    if (!status)
        status = mb_zhetrd_tail(a, tail, memory, queue);
    mb_scratch_release(queue, memory);
    return status;
}
