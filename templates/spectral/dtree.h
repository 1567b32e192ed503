/* The tree of a divide and conquer method, and the products that carry its vectors to the top.
 *
 * Neighbouring pieces of n rows in all are merged, level by level. Merges of up to MB_TREE_BASE
 * rows are done together as a *base*. The tree depends on n alone.
 *
 * A level's vectors are block diagonal, and are stored without the zeros: row i holds the elements
 * of its own block. A merge gives its vectors W in terms of those of its two pieces.
 * @precisions only z -> s d */
#pragma once

#include "call.h"
#include "view.h"

#define MB_TREE_BASE 32

/* The levels' vectors take turns in two places, and the last level's go to the result. */
typedef struct {
    int base, levels; /* the rows of a base, and the levels above the bases */
    int64_t larger;   /* the columns of the larger place; the smaller has half as many */
} mb_dtree;

/* For a result with this many columns, which may be none. */
MAGMA_EXTERN mb_dtree mb_dtree_plan(int64_t n, int64_t columns);

/* A level's product: the vectors Q of each piece of `piece` rows, times its rows of W.
 * `is_sparse` may be a flag on the GPU, for one matrix. If it is set, W is mostly zeros, which then
 * take no arithmetic. */
MAGMA_EXTERN void mb_dtree_multiply(mb_call *call, const int *is_sparse, mb_dmatrix Q, mb_dmatrix W,
                                    mb_dmatrix product, int64_t piece);
/* For MB_TRY_CUDA, with the pieces as a stack. It needs the flag, and a dense product that
 * the flag can call off, which cuBLAS's is not. */
MAGMA_EXTERN bool mb_dtree_multiply_cuda(mb_call *call, const int *is_sparse, mb_dmatrix Q,
                                         mb_dmatrix W, mb_dmatrix product);
