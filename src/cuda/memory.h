/* The CUDA back end's memory. Before an allocation on the device fails, the library frees what it
 * holds in reserve and tries again. */
#pragma once

#include "queue.h"

MAGMA_EXTERN magma_int_t mb_cuda_allocate(void **ptr, size_t bytes, bool on_host);
MAGMA_EXTERN magma_int_t mb_cuda_release(void *ptr, bool on_host);

/* From a stream-ordered pool of the library's own, if the device has pools. */
MAGMA_EXTERN magma_int_t mb_cuda_scratch_allocate(magma_queue_t queue, size_t bytes, void **ptr);
MAGMA_EXTERN void mb_cuda_scratch_free(magma_queue_t queue, void *ptr);
/* Gives unused scratch memory back to the driver. */
MAGMA_EXTERN void mb_cuda_trim(void);

/* Waits for the current device's streams without invalidating a capture on one of them. It needs a
 * few free bytes there, and returns whether it had them. */
MAGMA_EXTERN bool mb_cuda_wait_for_device(void);

/* The scratch buffer passes from one driver's queue to the next. The second function is for a queue
 * that is idle, and leaves in it what the caller must free. */
void mb_cuda_inherit_scratch(magma_queue_t queue);
void mb_cuda_bequeath_scratch(magma_queue_t queue);

magma_int_t mb_cuda_wait_for_blocking_streams(void);
