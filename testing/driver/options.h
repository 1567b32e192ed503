/* A tester's command line. */
#pragma once

#include "driver/parse.h"
#include "driver/tester.h"
#include "driver/tunings.h"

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
