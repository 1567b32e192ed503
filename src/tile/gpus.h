/* StarPU's CUDA workers. */
#pragma once

#include <starpu_config.h>

#include "queue.h"

#if defined(MAGMA_HAVE_CUDA) && defined(STARPU_USE_CUDA)
#define MB_TILE_CUDA 1
#else
#define MB_TILE_CUDA 0
#endif

#if MB_TILE_CUDA

/* Give each worker a queue on its own stream, and take it away. The workers must be awake. */
magma_int_t mb_gpus_open(void);
void mb_gpus_close(void);
/* Has each worker call `function` with its queue, and waits. */
void mb_gpus_each(void (*function)(magma_queue_t queue, int value), int value);
/* The calling worker's queue. */
magma_queue_t mb_gpus_queue(void);
/* An estimate of a device's flop/s in large products. */
double mb_gpus_rate(int device, bool is_double);

/* Returns whether the memory is now pinned, and must be unpinned. */
bool mb_gpus_pin(void *memory, size_t bytes);
void mb_gpus_unpin(void *memory);

#endif
