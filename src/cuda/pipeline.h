/* Large copies between the device and pageable memory. CUDA takes those through a pinned buffer on
 * one thread, which is several times slower than the bus. Here several threads fill or empty one
 * piece of a buffer while the bus carries others. */
#pragma once

#include "queue.h"

typedef magma_int_t mb_enqueue_copy(mb_copy copy, cudaStream_t stream);

/* For positive pitches. It waits for such a copy. Others go to `enqueue` as they are, and so does
 * one that finds the buffer in use. */
MAGMA_EXTERN magma_int_t mb_copy_pipelined(mb_copy copy, cudaStream_t stream,
                                           mb_enqueue_copy *enqueue);
