#include "driver/tunings.h"

#include <limits.h>
#include <stdio.h>

#include "driver/parse.h"
#include "index.h"

bool tuning_parse(tuning_grid *grid, const char *text)
{
    do {
        mb_knob knob = 0;
        while (knob < MB_KNOB_COUNT && !skip_name(&text, mb_knob_name(knob)))
            knob++;
        if (knob == MB_KNOB_COUNT || !skip(&text, '='))
            return false;
        do {
            int64_t value = 0;
            if (grid->counts[knob] == MOST_KNOB_VALUES || !parse_integer(&text, 0, 1 << 24, &value))
                return false;
            grid->values[knob][grid->counts[knob]++] = (int)value;
        } while (skip(&text, ':'));
    } while (skip(&text, ','));
    return !*text;
}

int tuning_count(const tuning_grid *grid)
{
    int64_t count = 1;
    for (mb_knob knob = 0; knob < MB_KNOB_COUNT; knob++)
        count = mb_min(count * mb_max(1, grid->counts[knob]), INT_MAX);
    return (int)count;
}

const char *tuning_apply(const tuning_grid *grid, int index)
{
    static char text[48 * MB_KNOB_COUNT];
    size_t length = 0;
    text[0] = '\0';
    for (mb_knob knob = 0; knob < MB_KNOB_COUNT; knob++) {
        const int count = grid->counts[knob],
                  value = count ? grid->values[knob][index % count] : -1;
        mb_knob_set(knob, value);
        if (count) {
            index /= count;
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%s=%d",
                                       length ? " " : "", mb_knob_name(knob), value);
        }
    }
    return text;
}
