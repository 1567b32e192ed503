/* The second streams of overlap.h. Each is in a green context that lacks some multiprocessors, so
 * the queue's own kernels always find those free. Priorities would not do: a panel needs whole
 * multiprocessors, and would wait for the update's blocks at each launch. */
#pragma once

#include "call.h"

/* Fills a short-lived copy of the call's queue, with such a stream and a cuBLAS handle of its own.
 * It declines if CUDA cannot divide the card so, or if the queue has only a part of it. */
MAGMA_EXTERN bool mb_cuda_second_queue(mb_call *call, int64_t kept, struct magma_queue *second);

/* Lets its stream follow the queue's steps so far. Returns whether that has succeeded. */
MAGMA_EXTERN bool mb_cuda_fork(mb_call *call, const struct magma_queue *second);
/* The reverse, if there has been a fork: even after an error, or a capture could not end. */
MAGMA_EXTERN void mb_cuda_join(mb_call *call);

/* For a queue that is being closed, and whose work is complete. */
MAGMA_EXTERN void mb_cuda_close_second_streams(magma_queue_t queue);
