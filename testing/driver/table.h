#pragma once

#include "driver/options.h"

/* Checks and times each size, and prints a row for it. Returns whether no row failed. */
bool table_run(const tester *t, const options *o);
