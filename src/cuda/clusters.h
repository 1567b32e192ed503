#pragma once

#include "magma_types.h"

/* The most blocks of a cluster on the current device, from sm_90 on, if each takes a whole
 * multiprocessor. */
MAGMA_EXTERN int mb_cuda_largest_cluster(int device);
