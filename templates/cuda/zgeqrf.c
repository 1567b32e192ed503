/* Blocked QR in up to three levels. A panel kernel factors 32 columns, or 8 of a very tall matrix;
 * those are gathered into blocks of 32, and those into wide blocks, so that most of the work is in
 * large cuBLAS products.
 * @precisions normal z -> s d c */
#include "api/zgeqrf.h"

#include "api/zlarfb.h"
#include "api/zlarft.h"
#include "api/zmatmul.h"
#include "cuda/device.h"
#include "cuda/status.h"
#include "cuda/zgeqr2.h"
#include "tuning.h"

typedef struct {
    int64_t m, lda;
    magmaDoubleComplex *A, *tau;
    /* The reflectors of the outermost block in full, from its first row and column on. */
    magmaDoubleComplex *V;
    int64_t ldv, outer;
    magmaDoubleComplex *G, *T, *work;
    void *board;
    int64_t panels;
    magma_queue_t queue;
} factorization;

static magmaDoubleComplex *reflectors_at(const factorization *f, int64_t j)
{
    return f->V ? f->V + j % f->outer * (1 + f->ldv) : NULL;
}

static magma_int_t factor_panel(factorization *f, int64_t j, int64_t count)
{
    const int above = (int)(j % f->outer);
    const mb_zgeqr2_args args = {f->m - j, (int)count, f->A + j + j * f->lda,
                                 f->lda,   f->tau + j, f->V ? reflectors_at(f, j) - above : NULL,
                                 f->ldv,   above,      f->G};
    return mb_zgeqr2_cuda(&args, f->board, f->panels++, f->queue);
}

/* Applies `count` reflectors from column j on to the columns after them, up to `end`. */
static magma_int_t update(const factorization *f, int64_t j, int64_t count, int64_t end,
                          bool has_gram)
{
    const magmaDoubleComplex *V = reflectors_at(f, j);
    const mb_zlarfb_args args = {MagmaLeft,
                                 MagmaConjTrans,
                                 MagmaColumnwise,
                                 f->m - j,
                                 end - j - count,
                                 count,
                                 V,
                                 f->ldv,
                                 f->T,
                                 count,
                                 f->A + j + (j + count) * f->lda,
                                 f->lda};
    magma_int_t status =
        has_gram ? MAGMA_SUCCESS
                 : mb_zmatmul(MagmaConjTrans, MagmaNoTrans, count, count, f->m - j, MAGMA_Z_ONE, V,
                              f->ldv, V, f->ldv, MAGMA_Z_ZERO, f->G, count, f->queue);
    if (!status)
        status = mb_zlarft_from_gram_cuda(MagmaForward, count, f->G, count, f->tau + j, f->T, count,
                                          true, f->queue);
    return status ? status : mb_zlarfb(&args, f->work, f->queue);
}

/* Factors the columns from `first` up to `last` in blocks of `step`, and updates those up to `end`.
 */
static magma_int_t factor(factorization *f, int64_t first, int64_t last, int64_t end, int64_t step)
{
    magma_int_t status = MAGMA_SUCCESS;
    for (int64_t j = first; j < last && !status; j += step) {
        const int64_t count = mb_min(step, last - j), width = mb_zgeqr2_width(f->m - j, f->queue);
        const bool is_panel = count <= width;
        status = is_panel ? factor_panel(f, j, count)
                          : factor(f, j, j + count, j + count,
                                   count > MB_WIDE_PANEL ? MB_WIDE_PANEL : width);
        if (!status && j + count < end)
            status = update(f, j, count, end, is_panel);
    }
    return status;
}

/* A wide block costs two more steps of its own, and pays once the rest of the matrix is large. */
static int64_t outer_width(int64_t m, int64_t n, magma_queue_t queue)
{
    const int arch = mb_cuda_device(queue->device)->arch;
    const int64_t widest = mb_roundup(mb_tuned(MB_QR_BLOCK, arch), MB_WIDE_PANEL);
    const bool pays = n >= 2 * widest && m * n * (int64_t)sizeof(magmaDoubleComplex) >=
                                             (int64_t)mb_tuned(MB_QR_BLOCK_MB, arch) << 20;
    return pays ? widest : MB_WIDE_PANEL;
}

magma_int_t mb_zgeqrf_cuda(int64_t m, int64_t n, magmaDoubleComplex *A, int64_t lda,
                           magmaDoubleComplex *tau, magma_queue_t queue)
{
    factorization f = {m,
                       lda,
                       A,
                       tau,
                       .ldv = mb_scratch_aligned(m),
                       .outer = outer_width(m, n, queue),
                       .queue = queue};
    const int64_t k = mb_min(m, n), held = mb_min(k, f.outer),
                  square = mb_scratch_aligned(held * held);
    const bool updates = n > k || k > mb_zgeqr2_width(m, queue);
    const size_t board_bytes = mb_zgeqr2_board_bytes(m, queue);
    const int64_t elements = updates ? f.ldv * held + 2 * square + mb_zlarfb_lwork(n, held) : 0;
    magma_int_t status =
        mb_scratch_acquire(queue, board_bytes + (size_t)(elements + 1) * sizeof *A, &f.board);
    if (status)
        return status;
    if (updates) {
        f.V = (magmaDoubleComplex *)((char *)f.board + board_bytes);
        f.G = f.V + f.ldv * held;
        f.T = f.G + square;
        f.work = f.T + square;
    }
    if (board_bytes)
        status = mb_cuda_status(cudaMemsetAsync(f.board, 0, board_bytes, queue->stream));
    if (!status)
        status = factor(&f, 0, k, n, f.outer);
    mb_scratch_release(queue, f.board);
    return status;
}
