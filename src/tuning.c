#include "tuning.h"

#include "index.h"

static const struct {
    const char *name;
    int least, other_cards, hopper;
} table[MB_KNOB_COUNT] = {
#define KNOB(constant, text, lowest, other, sm_90, ...)                                            \
    [constant] = {.name = (text), .least = (lowest), .other_cards = (other), .hopper = (sm_90)},
#include "knobs.def"
#undef KNOB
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

int mb_tuned_least(mb_knob knob)
{
    int64_t least = mb_min(mb_tuned(knob, 0), mb_tuned(knob, 900));
    for (const struct tuned_row *row = tuned_rows; row->arch; row++)
        least = mb_min(least, mb_tuned(knob, row->arch));
    return (int)least;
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
