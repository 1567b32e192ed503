/* A block of reflectors applied to a matrix, by three matrix products.
 * @precisions normal z -> s d c */
#pragma once

#include "index.h"
#include "queue.h"

typedef struct {
    magma_side_t side;
    magma_trans_t trans;
    magma_storev_t storev;
    int64_t m, n, k;
    const magmaDoubleComplex *V; /* with its ones and zeros */
    int64_t ldv;
    const magmaDoubleComplex *T;
    int64_t ldt;
    magmaDoubleComplex *C;
    int64_t ldc;
} mb_zlarfb_args;

/* Checks its arguments, and reads only T's triangle. */
MAGMA_EXTERN magma_int_t mb_zlarfb_gpu(const mb_zlarfb_args *args, magma_direct_t direct,
                                       magmaDoubleComplex *work, int64_t ldwork,
                                       magma_queue_t queue);

/* The elements that mb_zlarfb needs, where `width` is n for MagmaLeft and m for MagmaRight. */
static inline int64_t mb_zlarfb_lwork(int64_t width, int64_t k)
{
    return 2 * mb_scratch_aligned(width) * k;
}

/* Unchecked. All of T is read, so its other triangle must be zero. */
MAGMA_EXTERN magma_int_t mb_zlarfb(const mb_zlarfb_args *args, magmaDoubleComplex *work,
                                   magma_queue_t queue);
