/* Scratch memory that holds the reflectors of a factorization one block at a time.
 * @precisions normal z -> s d c */
#pragma once

#include "api/zlarft.h"

typedef struct {
    int64_t size;  /* the most reflectors that it holds */
    int64_t count; /* and those that it holds now */
    mb_zlarft_results parts;
    magmaDoubleComplex *work;
    magma_queue_t queue;
} mb_zblock;

/* For k > 0 reflectors of at most this order, each to act on at most `width` vectors. */
MAGMA_EXTERN magma_int_t mb_zblock_acquire(mb_zblock *block, int64_t order, int64_t k,
                                           int64_t width, magma_queue_t queue);
MAGMA_EXTERN void mb_zblock_release(const mb_zblock *block);

/* Takes the first min(k, size) reflectors from the columns of A, stored as for larft. */
MAGMA_EXTERN magma_int_t mb_zblock_load(mb_zblock *block, magma_direct_t direct, int64_t order,
                                        int64_t k, const magmaDoubleComplex *A, int64_t lda,
                                        const magmaDoubleComplex *tau);
MAGMA_EXTERN magma_int_t mb_zblock_apply(const mb_zblock *block, magma_side_t side,
                                         magma_trans_t trans, int64_t m, int64_t n,
                                         magmaDoubleComplex *C, int64_t ldc);
