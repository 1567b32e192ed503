/* The group "stacks": every version that takes a stack, on the tester's sizes for them. */
#pragma once

#include "driver/options.h"

void suite_stacks(const tester *t, const options *o);
