/* Each bad argument gives its own code, one call of magma_xerbla, and changes nothing. */
#pragma once

#include "driver/options.h"

void suite_bad_arguments(const tester *t, const options *o);
