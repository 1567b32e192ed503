/* LU without pivoting, and what zhetrf_nopiv.h shares with it. Arguments are not checked, and
 * `info` is in the queue's memory. A stack has one for each member.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

MAGMA_EXTERN void mb_zgetrf_nopiv(mb_call *call, mb_zmatrix A, magma_int_t *info);
MAGMA_EXTERN void mb_zgetrs_nopiv(mb_call *call, magma_trans_t trans, mb_zmatrix A, mb_zmatrix B);

/* LU for MagmaFull, and otherwise L D L^T or L D L^H in that triangle. */
typedef struct {
    magma_uplo_t uplo;
    bool hermitian;
    mb_zmatrix A;
    magma_int_t *info;
    int64_t first; /* the number of pivots before A */
} mb_zgetrf_nopiv_args;

static inline mb_zgetrf_nopiv_args mb_zgetrf_nopiv_chunk(mb_zgetrf_nopiv_args f, mb_chunk chunk)
{
    f.A = mb_zmatrix_chunk(f.A, chunk);
    f.info += chunk.first;
    return f;
}

/* The diagonal block of this order at (j, j). */
static inline mb_zgetrf_nopiv_args mb_zgetrf_nopiv_block(mb_zgetrf_nopiv_args f, int64_t j,
                                                         int64_t order)
{
    f.A = mb_zmatrix_block(f.A, j, j, order, order);
    f.first += j;
    return f;
}

#define MB_NOPIV_LEAF 32
#define MB_NOPIV_PANEL 256

/* The order of the next diagonal block, while n pivots are left. */
static inline int64_t mb_zgetrf_nopiv_width(int64_t n)
{
    return n <= MB_NOPIV_LEAF ? n : mb_min(MB_NOPIV_PANEL, mb_roundup(n / 2, MB_NOPIV_LEAF));
}

/* Factors a square A of order 1 to MB_NOPIV_LEAF. A zero pivot divides like 1, and goes into *info
 * if that is still 0. The first block sets it in any case. */
typedef void mb_zgetf2_nopiv_t(mb_call *call, mb_zgetrf_nopiv_args f);
MAGMA_EXTERN mb_zgetf2_nopiv_t mb_zgetf2_nopiv_cuda;
MAGMA_EXTERN mb_zgetf2_nopiv_t mb_zgetf2_nopiv_host;
