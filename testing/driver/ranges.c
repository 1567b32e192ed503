#include "driver/ranges.h"

#include <stdio.h>
#include <stdlib.h>

#include "driver/parse.h"
#include "driver/report.h"
#include "index.h"

enum { MOST_SHAPES = 1000000 };

void add_shape(shape_list *list, int64_t m, int64_t n, int64_t k)
{
    shape *longer = realloc(list->shapes, (list->count + 1) * sizeof *longer);
    REQUIRE(longer);
    longer[list->count++] = (shape){.m = m, .n = n, .k = k};
    list->shapes = longer;
}

typedef struct {
    int64_t start, step, count; /* a constant has step 0 and no count of its own */
} range;

static bool parse_range(const char **text, range *r)
{
    int64_t stop = 0;
    *r = (range){0, 0, INT64_MAX};
    if (!parse_integer(text, 0, LARGEST_SIZE, &r->start))
        return false;
    if (!skip(text, ':'))
        return true;
    if (!parse_integer(text, 0, LARGEST_SIZE, &stop) || !skip(text, ':') ||
        !parse_integer(text, -LARGEST_SIZE, LARGEST_SIZE, &r->step))
        return false;
    if (r->step == 0)
        return stop == r->start;
    r->count = (stop - r->start) / r->step + 1;
    return stop == r->start || (stop > r->start) == (r->step > 0);
}

bool add_range(shape_list *list, const char *spec)
{
    range parts[3];
    int given = 0;
    do {
        if (given == 3 || !parse_range(&spec, &parts[given++]))
            return false;
    } while (skip(&spec, ','));
    int64_t members = 0;
    if (skip(&spec, '@') && !parse_integer(&spec, 1, LARGEST_SIZE, &members))
        return false;
    for (; given < 3; given++)
        parts[given] = parts[given - 1];
    int64_t count = mb_min(parts[0].count, mb_min(parts[1].count, parts[2].count));
    count = count == INT64_MAX ? 1 : count;
    if (*spec || count > MOST_SHAPES)
        return false;
    for (int64_t i = 0; i < count; i++) {
        add_shape(list, parts[0].start + i * parts[0].step, parts[1].start + i * parts[1].step,
                  parts[2].start + i * parts[2].step);
        list->shapes[list->count - 1].count = members;
    }
    return true;
}

shape_list suite_shapes(const char *specs)
{
    shape_list list = {0};
    char spec[128];
    for (int length = 0; specs && sscanf(specs, "%127s%n", spec, &length) == 1; specs += length)
        REQUIRE(add_range(&list, spec));
    return list;
}
