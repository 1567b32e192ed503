/* Every tester's description of its routine, in one program. */
#pragma once

#include "driver/suite.h"

typedef struct {
    const tester *t;
    options defaults; /* without sizes or a queue */
    shape_list paths;
} routine;

typedef struct {
    routine *routines;
    size_t count;
} routine_list;

/* The list lasts as long as the process. Call this once, after the library has started. */
const routine_list *soak_routines(void);

/* What a tester's main calls here, in place of tester_main: see mk/bench.mk. */
int soak_enlist(const tester *t, int argc, char **argv);
