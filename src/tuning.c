#include "tuning.h"

#include "index.h"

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
    /* A general product takes one launch up to this many times 1024 elements. H100, sgemv: 4.7 us
     * at n = 1024 and 9.1 at 1777, where two launches take about 7. */
    [MB_STRIPS_SMALL_K] = {"strips_small_k", 0, 1024, 2048},
    [MB_STRIPS_LEAST] = {"strips_least", 1, 32, 32},
    [MB_STRIPS_SPAN] = {"strips_span", 1, 256, 256},
    [MB_STRIPS_WAVES] = {"strips_waves", 1, 8, 8},
};

static struct {
    bool set;
    int value;
} overrides[MB_KNOB_COUNT];

int mb_tuned(mb_knob knob, int arch)
{
    if (overrides[knob].set)
        return overrides[knob].value;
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
