/* Threads, a caller's streams, and CUDA graphs. */
#pragma once

#include "driver/options.h"

void suite_threads(const tester *t, const options *o);
void suite_graphs(const tester *t, const options *o);
void suite_streams(const tester *t, const options *o);
