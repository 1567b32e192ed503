#include "driver/names.h"

#include <stdarg.h>
#include <stdio.h>

#include "driver/modes.h"
#include "driver/parse.h"

const char *fill_name(fill_kind fill)
{
    static const char *const names[FILL_KINDS] = {
        "random",      "ones",      "nan",   "rank3",     "dependent", "zeros",
        "triangular",  "graded",    "tiny",  "subnormal", "huge",      "diagonal",
        "tridiagonal", "clustered", "zero",  "identity",  "rank1",     "lowrank",
        "repeated",    "geometric", "signs", "projector", "wilkinson", "largest"};
    return names[fill];
}

bool fill_parse(const char **text, fill_kind *fill)
{
    for (*fill = 0; *fill < FILL_KINDS; ++*fill)
        if (skip_name(text, fill_name(*fill)))
            return true;
    return false;
}

__attribute__((format(printf, 2, 3))) static void append(description *d, const char *format, ...)
{
    const size_t length = strlen(d->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(d->text + length, sizeof d->text - length, format, arguments);
    va_end(arguments);
}

static void append_range(description *d, const test_case *c)
{
    if (c->range == MagmaRangeV)
        append(d, ", values in (%g, %g]", c->vl, c->vu);
    else if (c->range == MagmaRangeI && c->fraction > 0)
        append(d, ", the lowest %g of the values", c->fraction);
    else if (c->range == MagmaRangeI)
        append(d, ", values %lld to %lld", (long long)c->il, (long long)c->iu);
}

description describe(const tester *t, const test_case *c)
{
    description d = {""};
    append(&d, "%s", t->versions[c->version - 1].name);
    for (const mode *m = modes; m < modes + MODE_COUNT; m++) {
        char letters[MOST_MODE_VALUES + 1];
        mode_letters(m, t, letters);
        if (*letters)
            append(&d, ", %s = %s", m->name, mode_word(m, c));
    }
    if (t->has_range)
        append_range(&d, c);
    if (c->fill != FILL_RANDOM)
        append(&d, ", matrix = %s", fill_name(c->fill));
    return d;
}
