/* The QR factorization of a panel of a few columns, by one kernel.
 * @precisions normal z -> s d c */
#pragma once

#include "queue.h"

#define MB_WIDE_PANEL 32
#define MB_NARROW_PANEL 8

typedef struct {
    int64_t m;
    int n; /* at most m, and the panel width for this m */
    magmaDoubleComplex *A;
    int64_t lda;
    magmaDoubleComplex *tau;
    /* If not NULL, V receives the reflectors with their ones and zeros, and `above` more rows of
     * zeros before them. G, n x n, receives the strict lower triangle of V^H V. */
    magmaDoubleComplex *V;
    int64_t ldv;
    int above;
    magmaDoubleComplex *G;
} mb_zgeqr2_args;

/* The panel width for m rows: wide while that fits on chip. */
MAGMA_EXTERN int mb_zgeqr2_width(int64_t m, magma_queue_t queue);

/* Blocks of the kernel talk through a board of this size, which must be zero before the first of
 * the panels that share it. They are numbered from 0. */
MAGMA_EXTERN size_t mb_zgeqr2_board_bytes(int64_t m, magma_queue_t queue);
MAGMA_EXTERN magma_int_t mb_zgeqr2_cuda(const mb_zgeqr2_args *args, void *board, int64_t number,
                                        magma_queue_t queue);
