/* The suite's groups. */
#pragma once

/* In the order in which they run. Graphs come first, so that a process's very first call is
 * captured. Each takes every combination of options such as uplo and trans. The eigensolvers repeat
 * several with two stages forced, and without Jacobi's method. */
typedef enum {
    GROUP_GRAPHS,     /* capture and replay in a CUDA graph (GPU) */
    GROUP_ARGUMENTS,  /* each bad argument; on a GPU, also each array misaligned */
    GROUP_ALIGNMENT,  /* complex arrays off by half an element (host) */
    GROUP_ENDS,       /* sizes 0 to 67, with each array ending where its allocation ends */
    GROUP_EDGES,      /* each kernel's tile sizes, and one more and less, with odd layouts */
    GROUP_THRESHOLDS, /* the same around the sizes at which the kernel changes (GPU) */
    GROUP_SCALARS,    /* alpha and beta of 0, 1 and neither */
    GROUP_VERSIONS,   /* each of the routine's names */
    GROUP_STACKS,     /* many matrices, where one of NaN must not affect its neighbours */
    GROUP_ONES,       /* all-ones data, whose result is exact */
    GROUP_MATRICES,   /* the tester's hard kinds of matrix, on each kernel */
    GROUP_KINDS,      /* every kind, at one small size */
    GROUP_HARD,       /* matrices on which other libraries fail, and extreme scales */
    GROUP_PLANTED,    /* errors of four times the tolerance, which the checker must reject */
    GROUP_RANDOM,     /* 100 seeded cases, with random launch settings */
    GROUP_BRIEF,      /* every kernel in a few cases, for slow sanitizers */
    GROUP_STREAMS,    /* a borrowed stream, and calls with no wait between them (GPU) */
    GROUP_THREADS,    /* two threads at once */
    GROUP_HUGE,       /* more than 2^31 elements, checked on a sample of rows (GPU) */
    GROUP_COUNT
} suite_group;

const char *group_name(suite_group group);
/* One bit for each group in a list such as "ends,edges" or "all,-huge". 0 if a name is unknown, or
 * if no group is left. */
unsigned groups_parse(const char *text);
