/* @precisions normal z -> s d c */
#include "magmablas/zunmqr.h"

#include "blas/zheadroom.h"
#include "check.h"
#include "magma/report.h"
#include "qr/zqr.h"

static void by_blocks(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zreflectors H,
                      mb_zmatrix C, const mb_zheadroom *room)
{
    const bool left = side == MagmaLeft, forward = H.direct == MagmaForward;
    /* With forward reflectors, Q^H C and C Q meet H(1) first. */
    const bool ascending = (left != (trans == MagmaNoTrans)) == forward;
    const mb_zblock_cuts cuts = mb_zblock_cut(call, H, left ? C.n : C.m);
    for (int64_t step = 0; step < cuts.sets; step++) {
        MB_SCOPE(call);
        const int64_t g = ascending ? step : cuts.sets - 1 - step;
        const mb_zblock_set set = mb_zblock_form(call, H, cuts, g);
        if (step == 0)
            mb_zheadroom_make(call, room, true);
        for (int64_t done = 0; done < set.H.A.n; done += set.T.m) {
            const int64_t j = ascending ? done : set.H.A.n - set.T.m - done,
                          top = mb_zreflectors_top(H, mb_zblock_start(cuts, g) + j);
            const mb_zblock block = mb_zblock_at(set, j);
            mb_zblock_apply(call, side, trans, block,
                            left ? mb_zmatrix_block(C, top, 0, block.V.m, C.n)
                                 : mb_zmatrix_columns(C, top, block.V.m));
        }
    }
}

typedef struct {
    magma_side_t side;
    magma_trans_t trans;
    mb_zreflectors H;
    mb_zmatrix C;
} products;

static void apply_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const products *p = arguments;
    mb_zreflectors H = p->H;
    H.A = mb_zmatrix_chunk(H.A, chunk);
    H.tau = mb_zvector_chunk(H.tau, chunk);
    const mb_zmatrix C = mb_zmatrix_chunk(p->C, chunk);
    const bool left = p->side == MagmaLeft;
    MB_WITH(call, packs_doubles, call->packs_doubles || H.precise);
    const mb_zheadroom room = H.precise ? (mb_zheadroom){0} : mb_zheadroom_of(call, C, !left);
    if (MB_TRY_HOST(call, mb_zunmqr_small_host, p->side, p->trans, H, C, &room) ||
        (left && MB_TRY_CUDA(call, mb_zunmqr_small_cuda, p->trans, H, C, &room)))
        return;
    by_blocks(call, p->side, p->trans, H, C, &room);
    mb_zheadroom_undo(call, &room, H.A.m);
}

void mb_zunmqr(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zreflectors H,
               mb_zmatrix C)
{
    if (C.m > 0 && C.n > 0 && H.A.n > 0)
        mb_in_chunks(call, C.stack.count, (mb_member_cost){.elements = C.m * C.n}, apply_chunk,
                     &(products){side, trans, H, C});
}

magma_int_t magmablas_zunmqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                             magma_int_t k, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dC,
                             magma_int_t lddc, magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0 || k == 0;
    const int64_t order = side == MagmaLeft ? m : n;
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_side(side), mb_is_plain_or_adjoint(trans, MAGMA_Z_IS_COMPLEX), m >= 0,
                        n >= 0, k >= 0 && k <= order, MB_ARRAY(queue, dA, empty),
                        mb_ld_holds(ldda, order), MB_ARRAY(queue, dtau, empty),
                        MB_ARRAY(queue, dC, empty), mb_ld_holds(lddc, m), queue));
    const mb_zreflectors H = {.direct = MagmaForward,
                              .A = mb_zmatrix_of(dA, order, k, ldda),
                              .tau = mb_zvector_of(dtau, k, 1)};
    mb_zunmqr(&call, side, trans, H, mb_zmatrix_of(dC, m, n, lddc));
    return mb_report(__func__, mb_call_end(&call));
}
