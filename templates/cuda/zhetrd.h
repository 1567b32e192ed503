/* The two kernels of the tridiagonal reduction.
 * @precisions normal z -> s d c */
#pragma once

#include "api/zhetrd.h"

enum { MB_HETRD_MOST_PAIRS = 64 };

/* A panel, from its first column on. All vectors have A's places. */
typedef struct {
    int64_t first;
    int pairs, blocks;
    magmaDoubleComplex *columns; /* v and w in turn; a w starts out as A v */
    int64_t ld;
    magmaDoubleComplex *shares; /* 2 * pairs for each block */
} mb_zhetrd_panel;

/* The blocks that share this many rows of a panel, and the bytes of their board. */
MAGMA_EXTERN int mb_zhetrd_panel_blocks(int64_t rows, magma_queue_t queue);
MAGMA_EXTERN size_t mb_zhetrd_panel_board_bytes(int blocks);
/* Finishes the w before `pair`, and makes the v of `pair`, where the panel has them. The board
 * starts out as zero, and each call that uses it has a higher `number`. */
MAGMA_EXTERN magma_int_t mb_zhetrd_panel_step(const mb_zhetrd_args *args,
                                              const mb_zhetrd_panel *panel, int pair, void *board,
                                              int64_t number, magma_queue_t queue);

/* The largest order, at least 1, of a rest that is reduced in shared memory. */
MAGMA_EXTERN int64_t mb_zhetrd_tail_limit(int device);
MAGMA_EXTERN size_t mb_zhetrd_tail_board_bytes(int64_t order);
/* Reduces the last `order` rows and columns. The board starts out as zero. */
MAGMA_EXTERN magma_int_t mb_zhetrd_tail(const mb_zhetrd_args *args, int64_t order, void *board,
                                        magma_queue_t queue);
