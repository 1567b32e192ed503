/* Tasks. A kernel is one function for both back ends, which this file makes a StarPU codelet of. */
#pragma once

#include "queue.h"
#include "tile/desc.h"
#include "tile/operation.h"

enum { MB_MOST_ARGUMENT_BYTES = 256 };

typedef struct {
    const char *name;
    bool is_double;
    /* Enqueues the work. The tiles are the task's, in the queue's memory. Any status but 0 fails
     * the sequence. */
    magma_int_t (*run)(const void *arguments, const mb_tile_data *tiles, magma_queue_t queue);
    struct starpu_codelet codelet; /* filled at the first submission */
} mb_kernel;

typedef struct {
    mb_kernel *kernel;
    const void *arguments; /* copied */
    size_t argument_bytes;
    double flops;
    int count;
    mb_tile_id tiles[MB_MOST_TILES]; /* the last is written, and the others are read */
    bool overwrites;                 /* all of the last, without reading it */
    const mb_tile_id *guest_of;      /* NULL, or a read tile whose owner runs the task */
} mb_task;

/* Every rank calls this. Those that own one of the tiles pass it on to StarPU. */
void mb_task_submit(const MORSE_option_t *options, const mb_task *task);

/* Holds back later tasks on `waiting` until earlier ones on `first` are done. Both are local. */
void mb_task_order(mb_tile_id first, mb_tile_id waiting);
