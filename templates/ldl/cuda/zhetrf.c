/* @precisions normal z -> s d c */
#include "ldl/cuda/zhetrf.h"

#include "blas/zsyr2k.h"

/* Wider panels have longer steps, but fewer passes over the rest. Those of a stack compete for
 * shared memory, unless they are small. */
static int64_t rank_for(const mb_call *call, int64_t n)
{
    enum { WIDE_ORDER = 384, WIDE_STACK_ORDER = 1024, SMALL_BYTES = 48 << 10 };
    const bool is_small = n * MB_LDL_MOST_RANK * sizeof(magmaDoubleComplex) <= SMALL_BYTES,
               is_wide =
                   call->chunk_members > 1 ? n >= WIDE_STACK_ORDER || is_small : n >= WIDE_ORDER;
    return is_wide ? MB_LDL_MOST_RANK : MB_LDL_MOST_RANK / 2;
}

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
    const int64_t n = f->A.n, members = f->A.stack.count, rank = rank_for(call, n);
    const mb_zmatrix L = mb_zmatrix_scratch_stack(call, n + rank, rank, members),
                     W = mb_zmatrix_scratch_stack(call, n + rank, rank, members);
    mb_zhetrf_panel p = {.f = *f, .info = info};
    p.places = mb_scratch(call, members * (n + 1), sizeof *p.places);
    p.scales = mb_zhetrf_scale_cuda(call, f);
    mb_sync_buffer sync = {0};
    for (; p.first < n && !call->status; p.first += p.width) {
        p.A = mb_zldl_from(f->uplo, f->A, p.first);
        const int64_t m = p.A.n;
        p.width = (int)(m <= rank ? m : rank - 2);
        /* The rows of the update start on a cache line. */
        const int64_t top = f->uplo == MagmaLower ? rank - p.width : 0;
        p.L = mb_zmatrix_lines(L, true, top, m);
        p.W = mb_zmatrix_lines(W, true, top, m);
        mb_zhetrf_panel_cuda(call, &p, &sync);
        update(call, &p);
    }
}
