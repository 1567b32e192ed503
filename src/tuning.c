#include "tuning.h"

#include "index.h"

static const struct {
    const char *name;
    int least, other_cards, hopper;
} table[MB_KNOB_COUNT] = {
    [MB_SYMV_DIRECT_KB] = {"symv_direct_kb", 0, 2048, 10240},
    [MB_SWEEP_BANDS] = {"sweep_bands", 1, 16, 16},
    [MB_SWEEP_WAVES] = {"sweep_waves", 1, 1, 1},
    [MB_SWEEP_PREFETCH] = {"sweep_prefetch", 0, 0, 1},
    [MB_KEEP_PERCENT] = {"keep_percent", 0, 40, 40},
    [MB_SHAPE] = {"shape", 0, 0, 0},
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

const char *mb_knob_name(mb_knob knob)
{
    return table[knob].name;
}

void mb_knob_set(mb_knob knob, int value)
{
    overrides[knob].set = value >= 0;
    overrides[knob].value = (int)mb_max(value, table[knob].least);
}
