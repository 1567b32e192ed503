/* Timing the routine, its peers and the memory limit in the same way. */
#pragma once

#include "driver/tester.h"

/* Seconds per call. Both are medians of five. For a call of more than 0.1 s both are the cold time,
 * from as many calls as start within a second. A longer call is made once, and twice if
 * the contestant has not run before. A routine that returns an error takes NaN. */
typedef struct {
    double warm; /* in batches of back-to-back calls, after one flush of the cache */
    double cold; /* single calls, each after a flush */
} timing;

/* The routine must have been called on the case before. */
timing time_routine(const tester *t, const test_case *c);
timing time_peer(const tester *t, const peer *p, const test_case *c, bool has_run);
timing time_limit(const tester *t, const test_case *c);

/* Calls of several milliseconds drive a GPU to its power limit, where its clock swings by a tenth
 * for seconds. So the routine, in times[0], and the GPU's peers in the other places are then timed
 * again, cold and taking turns. */
void retime_in_turns(const tester *t, const peer *const *peers, int count, const test_case *c,
                     timing *times);
