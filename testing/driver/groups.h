/* The names of the suite's groups. */
#pragma once

/* In the order in which they run. Graphs come first, so that a process's very first call is
 * captured. */
typedef enum {
    GROUP_GRAPHS,
    GROUP_ARGUMENTS,
    GROUP_ALIGNMENT,
    GROUP_ENDS,
    GROUP_EDGES,
    GROUP_THRESHOLDS,
    GROUP_SCALARS,
    GROUP_VERSIONS,
    GROUP_STACKS,
    GROUP_ONES,
    GROUP_MATRICES,
    GROUP_KINDS,
    GROUP_HARD,
    GROUP_PLANTED,
    GROUP_RANDOM,
    GROUP_BRIEF,
    GROUP_STREAMS,
    GROUP_THREADS,
    GROUP_HUGE,
    GROUP_COUNT
} suite_group;

const char *group_name(suite_group group);
/* One bit for each group in a list such as "ends,edges" or "all,-huge". 0 if a name is unknown, or
 * if no group is left. */
unsigned groups_parse(const char *text);
