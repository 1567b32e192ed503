/* Pivots are swaps that depend on each other. As a permutation, they move every element once. */
#pragma once

#include "stack.h"

/* Pivots count from 1. */
MAGMA_INLINE bool mb_is_pivot(magma_int_t pivot, int64_t n)
{
    return pivot >= 1 && pivot <= n;
}

/* On the host. */
static inline bool mb_are_pivots(const magma_int_t *pivots, int64_t n)
{
    bool are_valid = true;
    for (int64_t i = 0; i < n; i++)
        are_valid &= mb_is_pivot(pivots[i], n);
    return are_valid;
}

/* sources[k n + i] becomes the place whose element member k's swaps bring to place i, if they are
 * made from the first on or `backward`. For a member with a pivot out of range, all are -1. */
typedef void mb_permutation_t(mb_call *call, int64_t n, bool backward, mb_integers pivots,
                              int *sources);
MAGMA_EXTERN mb_permutation_t mb_permutation;
MAGMA_EXTERN mb_permutation_t mb_permutation_cuda;

/* Returns these packed pivots, which count from 0, as ones that count from 1, in scratch memory. A
 * member with one out of range gets an info of -1. */
MAGMA_EXTERN mb_integers mb_pivots_from_zero(mb_call *call, int64_t n, mb_integers pivots,
                                             magma_int_t *info);
MAGMA_EXTERN void mb_pivots_from_zero_cuda(mb_call *call, int64_t n, mb_integers pivots,
                                           magma_int_t *to, magma_int_t *info);

/* For its leaves: element i of all. */
MAGMA_INLINE void mb_pivot_from_zero(int64_t n, const magma_int_t *from, magma_int_t *to,
                                     magma_int_t *info, int64_t i)
{
    const bool is_valid = from[i] >= 0 && from[i] < n;
    to[i] = is_valid ? from[i] + 1 : 0;
    if (!is_valid)
        info[i / n] = -1;
}
