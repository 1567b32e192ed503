/* @precisions only z -> s d */
#include "spectral/dtree.h"

#include "blas/dblas.h"

/* Doubling a base reaches n or a little more, so that only the last piece of a level is short, and
 * the others can be multiplied as one stack. An even base keeps them aligned. */
mb_dtree mb_dtree_plan(int64_t n, int64_t columns)
{
    mb_dtree t = {0};
    while (n > (int64_t)MB_TREE_BASE << t.levels)
        t.levels++;
    t.base = (int)mb_max(2, mb_roundup(mb_ceildiv(n, (int64_t)1 << t.levels), 2));
    t.larger = columns > 0 ? (int64_t)t.base << mb_max(0, t.levels - 1) : 0;
    return t;
}

static void multiply_stack(mb_call *call, const int *is_sparse, mb_dmatrix Q, mb_dmatrix W,
                           mb_dmatrix product)
{
    if (W.m > 0 && W.n > 0 && !MB_TRY_CUDA(call, mb_dtree_multiply_cuda, is_sparse, Q, W, product))
        mb_dmatmul(call, MagmaNoTrans, MagmaNoTrans, 1, Q, W, 0, product);
}

/* The vectors of `count` pieces, from row `top` on, times their rows of W. A product runs over the
 * members of a stack, or else over the pieces. */
static void multiply(mb_call *call, const int *is_sparse, mb_dmatrix Q, mb_dmatrix W,
                     mb_dmatrix product, int64_t top, int64_t rows, int64_t count)
{
    if (Q.stack.count == 1)
        multiply_stack(
            call, is_sparse,
            mb_dmatrix_row_blocks(mb_dmatrix_columns(Q, 0, rows), top, rows, count),
            mb_dmatrix_row_blocks(W, top, rows, count),
            mb_dmatrix_row_blocks(mb_dmatrix_columns(product, 0, W.n), top, rows, count));
    else
        for (int64_t i = top; i < top + count * rows; i += rows)
            multiply_stack(call, is_sparse, mb_dmatrix_block(Q, i, 0, rows, rows),
                           mb_dmatrix_block(W, i, 0, rows, W.n),
                           mb_dmatrix_block(product, i, 0, rows, W.n));
}

void mb_dtree_multiply(mb_call *call, const int *is_sparse, mb_dmatrix Q, mb_dmatrix W,
                       mb_dmatrix product, int64_t piece)
{
    const int64_t n = Q.m;
    multiply(call, is_sparse, Q, W, product, 0, piece, n / piece);
    multiply(call, is_sparse, Q, W, product, n - n % piece, n % piece, 1);
}
