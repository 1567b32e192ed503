#pragma once

#include "queue.h"

/* Enqueues a copy whose pitches may have either sign. */
MAGMA_EXTERN magma_int_t mb_cuda_copy(mb_copy copy, magma_queue_t queue);
