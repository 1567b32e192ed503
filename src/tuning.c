#include "tuning.h"

#include "index.h"

/* The defaults. tools/tuning_table.py reads these rows, and a new one also needs a line in
 * tools/tune_plan.py. */
static const struct {
    const char *name;
    int least, other_cards, hopper;
} table[MB_KNOB_COUNT] = {
    /* symv takes one launch up to a triangle of this size. H100, n = 2048 in c (16 MB): 7.7 us
     * against 8.7 in two launches; n = 1792 in z (25 MB): 11.0 against 10.6. */
    [MB_SYMV_DIRECT_KB] = {"symv_direct_kb", 0, 2048, 18432},
    /* A sweep cuts the rows into at least this many bands. H100: 16 is best near n = 6144, and 32
     * from 8192 on, each by 1 to 2%. */
    [MB_SWEEP_BANDS] = {"sweep_bands", 1, 24, 24},
    /* Steps that a block prefetches while the kernel before it finishes. H100, csymv at n = 6144:
     * 56.8 us with none, 50.5 with two. */
    [MB_SWEEP_PREFETCH] = {"sweep_prefetch", 0, 2, 2},
    /* The share of L2 for matrix data that stays from call to call. H100, csymv at n = 4096: 25.7
     * us with 0, 22.5 with 25, 22.0 with 40, 24.3 with 55. Cold calls take the same with all. */
    [MB_KEEP_PERCENT] = {"keep_percent", 0, 35, 35},
    /* A general product takes one launch up to this many times 1024 elements. H100, cgemv:
     * 4.7 us against 6.6 in two launches at n = 1024, and 8.1 against 7.4 at 1117. */
    [MB_STRIPS_SMALL_K] = {"strips_small_k", 0, 1024, 1100},
    /* A x takes small tiles up to this many times 1024 elements, unless A is thin. H100, zgemv:
     * 16.5 us against 19.3 in long strips at n = 1777, and 88.2 against 89.4 at 4096. */
    [MB_STRIPS_TILED_K] = {"strips_tiled_k", 0, 17408, 17408},
    /* Otherwise it cuts the rows into at least this many strips. H100, cgemv in strips at
     * n = 4096: 45.5 us with 16 and 46.5 with 8. */
    [MB_STRIPS_LEAST] = {"strips_least", 1, 16, 16},
    /* It splits them into up to this many waves of blocks. H100, zgemv at n = 8192: 366 us with
     * one, 351 with three and 340 with six. */
    [MB_STRIPS_WAVES] = {"strips_waves", 1, 6, 6},
    /* But only while a part keeps this many columns. H100, zgemv in strips at n = 4096: 89 us with
     * 48, and 96 with 96. */
    [MB_STRIPS_SPAN] = {"strips_span", 1, 48, 48},
    /* larf takes the ring kernel for columns longer than this many of its pieces. H100, d: the
     * same speed at 2 pieces, and 1450 us against 1540 at 4. */
    [MB_LARF_RING_PIECES] = {"larf_ring_pieces", 0, 2, 2},
    /* A QR panel gives each block half the rows while that takes at most this many blocks. H100, d,
     * 8192 x 32: 83 us against 94. */
    [MB_PANEL_SHORT_BLOCKS] = {"panel_short_blocks", 0, 32, 32},
    /* A panel has 32 columns while it fits in this many blocks, and the card. */
    [MB_PANEL_WIDE_BLOCKS] = {"panel_wide_blocks", 0, 132, 132},
    /* QR gathers panels into blocks this wide, for a matrix of at least so many MB. */
    [MB_QR_BLOCK] = {"qr_block", 32, 256, 256},
    [MB_QR_BLOCK_MB] = {"qr_block_mb", 0, 48, 48},
    /* syr2k takes one pass up to this k. H100, d, n = 8192: 453 us against cuBLAS's 594 at k = 128,
     * and 834 against 783 at 256. Other cards may have slow FP64, which the kernel's padding would
     * waste. */
    [MB_SYR2K_PASS_K] = {"syr2k_pass_k", 0, 32, 128},
    /* The same in s and c. H100, s, n = 16384: 1.03 times cuBLAS's speed at k = 32, and 0.91 at 64.
     */
    [MB_SYR2K_SINGLE_K] = {"syr2k_single_k", 0, 0, 16},
    /* It forms the whole square from half this n up to this n. H100, d, k = 128: 16.5 us
     * against 20.3 at n = 1024, and 16.1 against 12.2 at 512; from 2048 on there is no gain. */
    [MB_SYR2K_SQUARE_N] = {"syr2k_square_n", 0, 0, 1536},
    /* Columns in a panel of the tridiagonal reduction, at most 64: a wider one passes over A less
     * often, but has more to read in each step. H100, z, n = 8192: 635 ms, and 643 with 64. */
    [MB_HETRD_PANEL] = {"hetrd_panel", 1, 32, 32},
    /* The most blocks that share a panel's rows. H100, d, n = 4096: 3% slower with 32. */
    [MB_HETRD_BLOCKS] = {"hetrd_blocks", 1, 132, 132},
    /* The most columns that are reduced in shared memory, if they fit there. That saves the
     * launches that each column of a panel takes. */
    [MB_HETRD_TAIL_N] = {"hetrd_tail_n", 1, 2048, 2048},
    /* A block takes at least this many of them, if they fit. H100, z, n = 512: 1.96 ms with 2, 1.92
     * with 4 and 2.10 with 8. */
    [MB_HETRD_TAIL_COLS] = {"hetrd_tail_cols", 1, 4, 4},
};

/* The user's tuning table, which mk/bench.mk passes in. The last row only ends it. */
#ifndef MB_TUNED_ROWS
#define MB_TUNED_ROWS
#endif
static const struct tuned_row {
    int arch;
    mb_knob knob;
    int value;
} tuned_rows[] = {MB_TUNED_ROWS{0, MB_KNOB_COUNT, 0}};

static struct {
    bool set;
    int value;
} overrides[MB_KNOB_COUNT];

int mb_tuned(mb_knob knob, int arch)
{
    if (overrides[knob].set)
        return overrides[knob].value;
    for (const struct tuned_row *row = tuned_rows; row->arch; row++)
        if (row->arch == arch && row->knob == knob)
            return row->value;
    return arch == 900 ? table[knob].hopper : table[knob].other_cards;
}

bool mb_strips_are_small(int64_t m, int64_t n, bool transposed, int arch)
{
    const int64_t length = transposed ? n : m, inner = transposed ? m : n;
    return m * n <= (int64_t)1024 * mb_tuned(MB_STRIPS_SMALL_K, arch) && inner <= 4 * length + 1024;
}

const char *mb_knob_name(mb_knob knob)
{
    return table[knob].name;
}

void mb_knob_set(mb_knob knob, int value)
{
    overrides[knob].set = value >= 0;
    overrides[knob].value = (int)mb_max(value, table[knob].least);
}
