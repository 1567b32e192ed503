#include "driver/groups.h"

#include "driver/parse.h"

const char *group_name(suite_group group)
{
    static const char *const names[GROUP_COUNT] = {
        [GROUP_GRAPHS] = "graphs",       [GROUP_ARGUMENTS] = "arguments",
        [GROUP_ALIGNMENT] = "alignment", [GROUP_ENDS] = "ends",
        [GROUP_EDGES] = "edges",         [GROUP_THRESHOLDS] = "thresholds",
        [GROUP_SCALARS] = "scalars",     [GROUP_VERSIONS] = "versions",
        [GROUP_STACKS] = "stacks",       [GROUP_ONES] = "ones",
        [GROUP_MATRICES] = "matrices",   [GROUP_KINDS] = "kinds",
        [GROUP_HARD] = "hard",           [GROUP_PLANTED] = "planted",
        [GROUP_RANDOM] = "random",       [GROUP_BRIEF] = "brief",
        [GROUP_STREAMS] = "streams",     [GROUP_THREADS] = "threads",
        [GROUP_HUGE] = "huge",
    };
    return names[group];
}

static unsigned parse_name(const char **text)
{
    for (suite_group group = 0; group < GROUP_COUNT; group++)
        if (skip_name(text, group_name(group)))
            return 1U << group;
    return skip_name(text, "all") ? (1U << GROUP_COUNT) - 1 : 0;
}

unsigned groups_parse(const char *text)
{
    unsigned selected = 0;
    do {
        const bool removes = skip(&text, '-');
        const unsigned named = parse_name(&text);
        if (!named)
            return 0;
        selected = removes ? selected & ~named : selected | named;
    } while (skip(&text, ','));
    return *text ? 0 : selected;
}
