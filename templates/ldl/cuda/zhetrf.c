/* @precisions normal z -> s d c */
#include "ldl/cuda/zhetrf.h"

#include "blas/zsyr2k.h"

/* Wider panels have longer steps, but fewer passes over the rest. Those of a stack compete for
 * shared memory. */
enum { WIDE_ORDER = 384, WIDE_STACK_ORDER = 1024 };

/* L W^H is Hermitian, so it is also half of a rank-2k update. */
static void update(mb_call *call, const mb_zhetrf_panel *p)
{
    const magma_uplo_t uplo = p->f.uplo;
    const mb_zmatrix rest = mb_zldl_from(uplo, p->A, p->width);
    if (rest.n > 0)
        mb_zsyr2k(call, &(mb_zsyr2k_args){.uplo = uplo,
                                          .trans = MagmaNoTrans,
                                          .hermitian = p->f.hermitian,
                                          .frugal = true,
                                          .alpha = MAGMA_Z_NEG_HALF,
                                          .beta = MAGMA_Z_ONE,
                                          .A = mb_zldl_rows(uplo, p->L, p->width, rest.n),
                                          .B = mb_zldl_rows(uplo, p->W, p->width, rest.n),
                                          .C = rest});
}

void mb_zhetrf_cuda(mb_call *call, const mb_zldl *f, magma_int_t *info)
{
    if (mb_zhetrf_small_cuda(call, f, info) || mb_zhetrf_shared_cuda(call, f, info))
        return;
    const int64_t n = f->A.n, members = f->A.stack.count,
                  wide = call->chunk_members > 1 ? WIDE_STACK_ORDER : WIDE_ORDER,
                  rank = n >= wide ? MB_LDL_MOST_RANK : MB_LDL_MOST_RANK / 2,
                  last = mb_min(rank * 3 / 2, MB_LDL_MOST_RANK);
    const mb_zmatrix L = mb_zmatrix_scratch_stack(call, n + rank, last, members),
                     W = mb_zmatrix_scratch_stack(call, n + rank, last, members);
    mb_zhetrf_panel p = {.f = *f, .info = info};
    p.places = mb_scratch(call, members * (n + 1), sizeof *p.places);
    p.scales = mb_zhetrf_scale_cuda(call, f);
    mb_sync_buffer sync = {0};
    for (; p.first < n && !call->status; p.first += p.width) {
        p.A = mb_zldl_from(f->uplo, f->A, p.first);
        const int64_t m = p.A.n, columns = m <= last ? m : rank;
        p.width = (int)(m <= last ? m : rank - 2);
        /* The rows of the update start on a cache line. */
        const int64_t top = f->uplo == MagmaLower ? columns - p.width : 0;
        p.L = mb_zmatrix_block(L, top, 0, m, columns);
        p.W = mb_zmatrix_block(W, top, 0, m, columns);
        mb_zhetrf_panel_cuda(call, &p, &sync);
        update(call, &p);
    }
}
