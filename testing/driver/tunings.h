/* The launch settings of --tune. */
#pragma once

#include <stdbool.h>

#include "tuning.h"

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
