/* The GPU's widths for blocks of reflectors, and its precise product with one.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "qr/zqr.h"
#include "tuning.h"

/* A taller set would take much scratch memory, and its blocks fill the card one by one. */
enum { MOST_SET_ELEMENTS = 1 << 23 };
/* With few columns, it takes that many parts to fill the card. */
enum { LONGEST_PART = 2048 };

void mb_zblock_plan_cuda(mb_call *call, mb_zreflectors H, int64_t width, mb_zblock_cuts *cuts)
{
    /* A stack fills the card with narrower blocks. */
    cuts->block = cuts->set = H.A.stack.count > 1 && width <= 512 ? 64 : width >= 2048 ? 256 : 128;
    if (H.precise && width >= mb_tuned(MB_WIDE_BLOCK_N, mb_call_arch(call)))
        cuts->block = cuts->set = 512;
    if (!mb_is_single(H.A.stack) || !mb_is_single(H.tau.stack) || H.precise)
        return;
    const int64_t most =
        mb_min(mb_tuned(MB_BLOCKS_TOGETHER, mb_call_arch(call)), H.A.n / cuts->block);
    cuts->set *= mb_max(1, mb_min(most, MOST_SET_ELEMENTS / (H.A.m * cuts->block)));
}

void mb_zlarfb_precise_cuda(mb_call *call, mb_zlarfb_sums s)
{
    /* With parts of this many terms, their sums together are at most as large as C, or half of a
     * large one. */
    const int64_t terms = mb_zlarfb_term_count(s), least = terms > LONGEST_PART ? 2 * s.W.n : s.W.n,
                  part = mb_scratch_aligned(mb_max(least, mb_ceildiv(terms, 16)));
    if (mb_is_single(s.C.stack) && mb_is_single(s.V.stack))
        mb_zmatmul_in_parts(call,
                            &(mb_zmatmul_args){s.c_in_rows ? MagmaNoTrans : MagmaConjTrans,
                                               s.v_in_rows ? MagmaConjTrans : MagmaNoTrans,
                                               MAGMA_Z_ONE, MAGMA_Z_ZERO, s.C, s.V, s.W},
                            mb_min(part, LONGEST_PART));
    else /* a stack's products fill the card one part at a time */
        mb_zlarfb_in_turn(call, s, part);
}
