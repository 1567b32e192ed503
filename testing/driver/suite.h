/* The cases that every routine must pass, in named groups. */
#pragma once

#include "driver/check.h"
#include "driver/choices.h"
#include "driver/options.h"

void suite_run(const tester *t, const options *o);
