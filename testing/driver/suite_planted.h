/* The checkers' own test: a right result must fail once an error is planted in it. */
#pragma once

#include "driver/options.h"

void suite_planted(const tester *t, const options *o);
