/* What the testers of inverses share. */
#pragma once

#include "reference/triangular.h"

#define INVERSE_DESCRIPTION                                                                        \
    .dimensions = 1, .default_version = 1, .copy_limit = true, .refills = true,                    \
    .prepare = prepare, .call = call, .error = error, .edges = "1:3:1 7:9:1 70",                   \
    .tunings = "inverse_block=1:8:512", .paths = "77 1100", .short_paths = "77",                   \
    .brief = "5 37 20 9", .huge = "1100", .only_these_matrices = true, .random_limit = 100
