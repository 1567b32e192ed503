/* What the tests need from a back end, beyond the library's own interface. */
#pragma once

#include "driver/cells.h"
#include "queue.h"

typedef struct {
    /* Reading past the end faults, on the GPU under compute-sanitizer. NULL if there is no room. */
    void *(*allocate)(size_t bytes);
    void (*release)(void *memory, size_t bytes);
    void (*fill)(const pattern *p, void *memory, magma_queue_t queue);
    /* Whether a cell that must stay as it was has changed, in any of `count` allocations. */
    bool (*violated)(int count, const pattern *patterns, void *const *memories,
                     magma_queue_t queue);
    /* Leaves NaN wherever a kernel could find memory that it has not written. */
    void (*poison)(magma_queue_t queue);
    /* Only loads the bytes: the read limit. */
    void (*read)(const void *memory, size_t bytes, magma_queue_t queue);
    /* The copy limit. */
    void (*copy)(const void *from, void *to, size_t bytes, magma_queue_t queue);
    /* Pushes everything out of the last cache level. */
    void (*flush)(magma_queue_t queue);
    void (*start_timer)(magma_queue_t queue);
    double (*stop_timer)(magma_queue_t queue); /* seconds */
} harness;

MAGMA_EXTERN const harness host_harness;
MAGMA_EXTERN const harness cuda_harness;

static inline const harness *harness_of(magma_queue_t queue)
{
    (void)queue;
    return MB_SELECT(queue, &cuda_harness, &host_harness);
}

/* Whether the GPU is the one of docs/emulation.md, which takes short sizes and is never timed. */
static inline bool is_emulated(void)
{
#ifdef MB_EMULATED
    return true;
#else
    return false;
#endif
}

static inline bool on_gpu(magma_queue_t queue)
{
    return queue->backend != &mb_host_backend;
}
