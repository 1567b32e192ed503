/* The GPU's widths for blocks of reflectors, and its precise product with one.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "matvec/zmatvec.h"
#include "qr/zqr.h"
#include "tuning.h"

/* A taller set would take much scratch memory, and its blocks fill the card one by one. */
enum { MOST_SET_ELEMENTS = 1 << 23 };

void mb_zblock_plan_cuda(mb_call *call, mb_zreflectors H, int64_t width, mb_zblock_cuts *cuts)
{
    /* A stack fills the card with narrower blocks. */
    cuts->block = cuts->set = H.A.stack.count > 1 && width <= 512 ? 64 : width >= 2048 ? 256 : 128;
    if (!mb_is_single(H.A.stack) || !mb_is_single(H.tau.stack) || H.precise)
        return;
    const int64_t most =
        mb_min(mb_tuned(MB_BLOCKS_TOGETHER, mb_call_arch(call)), H.A.n / cuts->block);
    cuts->set *= mb_max(1, mb_min(most, MOST_SET_ELEMENTS / (H.A.m * cuts->block)));
}

/* With parts of this many rows, their sums together are about as large as C, at most. */
static int64_t part_rows(mb_zmatrix V)
{
    return mb_scratch_aligned(mb_max(V.n, mb_ceildiv(V.m, 16)));
}

/* W = C^H V as a sum over parts of the rows. cuBLAS would add all the terms of an element in one
 * chain. */
static void multiply_in_parts(mb_call *call, mb_zmatrix C, mb_zmatrix V, mb_zmatrix W)
{
    MB_SCOPE(call);
    const int64_t rows = part_rows(V);
    const int64_t whole = V.m / rows, count = mb_ceildiv(V.m, rows), top = whole * rows,
                  size = W.ld * W.n;
    /* The sum runs over W's padding too, and only that gets what the parts' padding holds. */
    const mb_zmatrix parts = mb_zmatrix_scratch(call, size, count),
                     ones = mb_zmatrix_scratch(call, count, 1);
    mb_zmatrix part = mb_zmatrix_of(parts.data, W.m, W.n, W.ld);
    part.stack = (mb_stack){.count = whole, .stride = parts.ld};
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE,
               mb_zmatrix_row_blocks(C, 0, rows, whole), mb_zmatrix_row_blocks(V, 0, rows, whole),
               MAGMA_Z_ZERO, part);
    if (count > whole)
        mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, mb_zmatrix_from(C, top, 0),
                   mb_zmatrix_from(V, top, 0), MAGMA_Z_ZERO,
                   mb_zmatrix_of(mb_zmatrix_column(parts, whole).data, W.m, W.n, W.ld));
    mb_zlaset(call, MagmaFull, MAGMA_Z_ONE, MAGMA_Z_ONE, ones);
    const mb_zvector sum = mb_zvector_of(W.data, size, 1);
    mb_zgemv(call, &(mb_zgemv_args){.trans = MagmaNoTrans,
                                    .alpha = MAGMA_Z_ONE,
                                    .A = parts,
                                    .x = mb_zmatrix_column(ones, 0),
                                    .y = sum,
                                    .z = sum});
}

/* The same for a stack, whose products fill the card one part at a time. The first part's terms
 * are the largest, and come last. */
static void multiply_in_turn(mb_call *call, mb_zmatrix C, mb_zmatrix V, mb_zmatrix W)
{
    const int64_t part = part_rows(V);
    for (int64_t top = mb_roundup(V.m, part) - part; top >= 0; top -= part) {
        const int64_t rows = mb_min(part, V.m - top);
        mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE,
                   mb_zmatrix_block(C, top, 0, rows, C.n), mb_zmatrix_block(V, top, 0, rows, V.n),
                   top + rows == V.m ? MAGMA_Z_ZERO : MAGMA_Z_ONE, W);
    }
}

void mb_zlarfb_precise_cuda(mb_call *call, mb_zmatrix C, mb_zmatrix V, mb_zmatrix W)
{
    (mb_is_single(C.stack) ? multiply_in_parts : multiply_in_turn)(call, C, V, W);
}
