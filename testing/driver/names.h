/* A case in words. */
#pragma once

#include "driver/tester.h"

/* As --matrix spells it. */
const char *fill_name(fill_kind fill);
/* Advances *text past the name of a kind. */
bool fill_parse(const char **text, fill_kind *fill);

typedef struct {
    char text[256];
} description;

/* The spelling, the options that the routine has, and any hard kind of matrix. */
description describe(const tester *t, const test_case *c);
