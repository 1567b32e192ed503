/* Scratch memory on the GPU, from a stream-ordered pool of the library's own.
 *
 * A queue keeps one buffer from call to call, which makes the common case free. A graph must not
 * point into that buffer, since a later call may replace it, so captured calls allocate within the
 * graph. Nested requests and calls without a queue go to the pool each time. */
#pragma once

#include "queue.h"

MAGMA_EXTERN magma_int_t mb_cuda_scratch_acquire(magma_queue_t queue, size_t bytes, void **ptr);
MAGMA_EXTERN void mb_cuda_scratch_release(magma_queue_t queue, void *ptr);
/* Gives the pools' unused memory back to the driver. */
MAGMA_EXTERN void mb_cuda_scratch_trim(void);
