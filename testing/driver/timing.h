/* Timing the routine, its peers and the memory limit in the same way. */
#pragma once

#include "driver/tester.h"

/* Seconds per call. Both are medians of five. For a call of more than 0.1 s both are the cold time,
 * from as many calls as start within a second. */
typedef struct {
    double warm; /* in batches of back-to-back calls, after one flush of the cache */
    double cold; /* single calls, each after a flush */
} timing;

timing time_routine(const tester *t, const test_case *c);
timing time_peer(const tester *t, const peer *p, const test_case *c);
timing time_limit(const tester *t, const test_case *c);
