/* The numbers that shape GPU launches. They change speed and rounding, never what is computed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "magma_types.h"

typedef enum {
    MB_SYMV_DIRECT_KB,
    MB_SWEEP_BANDS,
    MB_SWEEP_PREFETCH,
    MB_KEEP_PERCENT,
    MB_STRIPS_SMALL_K,
    MB_STRIPS_TILED_K,
    MB_STRIPS_LEAST,
    MB_STRIPS_SPAN,
    MB_STRIPS_WAVES,
    MB_LARF_RING_PIECES,
    MB_PANEL_SHORT_BLOCKS,
    MB_PANEL_WIDE_BLOCKS,
    MB_QR_BLOCK,
    MB_QR_BLOCK_MB,
    MB_SYR2K_PASS_K,
    MB_SYR2K_SINGLE_K,
    MB_SYR2K_SQUARE_N,
    MB_HETRD_PANEL,
    MB_HETRD_BLOCKS,
    MB_HETRD_TAIL_N,
    MB_HETRD_TAIL_COLS,
    MB_KNOB_COUNT
} mb_knob;

/* A knob's value on a card of this architecture (compute capability times 100). */
MAGMA_EXTERN int mb_tuned(mb_knob knob, int arch);

/* Whether a general product takes one launch: a small matrix does, unless it is so thin that few
 * blocks would do all the work. */
MAGMA_EXTERN bool mb_strips_are_small(int64_t m, int64_t n, bool transposed, int arch);

/* For testers, while no routine runs. */
MAGMA_EXTERN const char *mb_knob_name(mb_knob knob);
/* Overrides the table, or goes back to it for a negative value. */
MAGMA_EXTERN void mb_knob_set(mb_knob knob, int value);
