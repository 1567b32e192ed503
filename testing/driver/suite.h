/* The cases that every routine must pass, in named groups. */
#pragma once

#include "driver/check.h"
#include "driver/options.h"

/* NULL past the last group. */
const char *suite_group_name(int index);
/* For names separated by commas, or "all". */
bool suite_exists(const char *groups);
void suite_run(const tester *t, const options *o);

/* What the groups share. */
shape_list suite_shapes(const char *specs);
shape_list suite_paths(const tester *t);
/* Sets the routine's options to one of their combinations. Returns false past the last. */
bool suite_combination(const tester *t, test_case *c, int index);
bool version_takes(const version *v, const char *argument);

void suite_bad_arguments(const tester *t, const options *o);
void suite_threads(const tester *t, const options *o);
void suite_graphs(const tester *t, const options *o);
void suite_streams(const tester *t, const options *o);

int version_count(const tester *t);
/* The next seeded number below `count`. */
int64_t draw(uint64_t *state, int64_t count);
/* The case with seeded data, options, version, strides and alignment. */
test_case draw_layout(const tester *t, test_case c, uint64_t *state);
