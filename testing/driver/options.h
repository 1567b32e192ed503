/* A tester's command line. */
#pragma once

#include <limits.h>

#include "driver/tester.h"
#include "tuning.h"

#define LARGEST_SIZE ((int64_t)INT_MAX - 4096)

enum { MOST_KNOB_VALUES = 16 };

/* Values to try for each launch knob. Every combination is a tuning. */
typedef struct {
    int counts[MB_KNOB_COUNT];
    int values[MB_KNOB_COUNT][MOST_KNOB_VALUES];
} tuning_grid;

/* Adds NAME=V[:V...][,NAME=...]. Returns false for a bad one. */
bool tuning_parse(tuning_grid *grid, const char *text);
int tuning_count(const tuning_grid *grid);
/* Sets the library's knobs to one tuning, and returns its text. */
const char *tuning_apply(const tuning_grid *grid, int index);

typedef struct {
    test_case settings;
    shape_list sizes;
    tuning_grid tunings;
    bool check, lapack;
    int64_t repeats, device;
    double tolerance; /* in units of the precision's epsilon */
    const char *csv, *suite;
} options;

/* Exits with 0 after -h, and with 1 for a bad option. */
options parse_options(const tester *t, int argc, char **argv);

/* These advance *text past what they accept. */
bool parse_integer(const char **text, int64_t least, int64_t most, int64_t *value);
bool skip(const char **text, char expected);
