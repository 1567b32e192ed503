/* Choosing a routine's cases: its sizes, the combinations of its options, and seeded ones. */
#pragma once

#include "driver/tester.h"

/* One size for each kernel: the short ones on the host. */
shape_list suite_paths(const tester *t);
shape_list short_paths(const tester *t);
/* Takes the next kind from a list such as a tester's. Returns false at its end. */
bool next_matrix(const char **list, fill_kind *fill);
/* Whether the routine's result for this kind can be judged. */
bool takes_matrix(const tester *t, fill_kind fill);
/* A factor for the tolerance. The roundings of equal terms add up instead of cancelling, so kinds
 * that have such terms get more, unless the tester lists them. */
double matrix_allowance(const tester *t, const test_case *c);
/* Sets the routine's options to one of their combinations. Returns false past the last. */
bool suite_combination(const tester *t, test_case *c, int index);

int version_count(const tester *t);
bool version_takes(const version *v, const char *argument);

/* The next seeded number below `count`. */
int64_t draw(uint64_t *state, int64_t count);
/* The case with seeded data, options, version, strides and alignment. */
test_case draw_layout(const tester *t, test_case c, uint64_t *state);

/* Whether the version with this number has a `count`, and the first that has, or 0. */
bool takes_stacks(const tester *t, int number);
int first_stack_version(const tester *t);
