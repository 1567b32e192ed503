/* Scratch memory on the GPU, from a stream-ordered pool of the library's own. */
#pragma once

#include "queue.h"

MAGMA_EXTERN magma_int_t mb_cuda_scratch_allocate(magma_queue_t queue, size_t bytes, void **ptr);
MAGMA_EXTERN void mb_cuda_scratch_free(magma_queue_t queue, void *ptr);
/* Gives the pools' unused memory back to the driver. */
MAGMA_EXTERN void mb_cuda_scratch_trim(void);
