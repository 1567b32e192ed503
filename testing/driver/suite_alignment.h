/* On the host, complex arrays need only the alignment of their parts. */
#pragma once

#include "driver/options.h"

void suite_alignment(const tester *t, const options *o);
