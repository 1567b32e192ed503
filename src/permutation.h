/* Pivots are swaps that depend on each other. As a permutation, they move every element once. */
#pragma once

#include "stack.h"

/* Pivots count from 1. */
MAGMA_INLINE bool mb_is_pivot(magma_int_t pivot, int64_t n)
{
    return pivot >= 1 && pivot <= n;
}

/* sources[k n + i] becomes the place whose element member k's swaps bring to place i, if they are
 * made from the first on or `backward`. For a member with a pivot out of range, all are -1. */
typedef void mb_permutation_t(mb_call *call, int64_t n, bool backward, mb_integers pivots,
                              int *sources);
MAGMA_EXTERN mb_permutation_t mb_permutation;
MAGMA_EXTERN mb_permutation_t mb_permutation_cuda;
