/* On a device without memory pools, a graph cannot allocate. A captured call then takes its scratch
 * memory from cudaMalloc, and the graph keeps it. Keeping and collecting need relaxed capture
 * mode. */
#pragma once

#include <stdbool.h>

#include "magma_types.h"

/* The stream is being captured. CUDA calls the function, which must not call CUDA, once that graph
 * and its executables are gone; or never, if a step fails. This works in any capture mode. */
MAGMA_EXTERN void mb_graph_call_at_end(cudaStream_t stream, void (*function)(void *), void *data);

/* If the stream is being captured, leaves the memory to its graph and returns true. */
bool mb_graph_memory_keep(cudaStream_t stream, void *memory);
/* Frees the memory of graphs that are gone. */
void mb_graph_memory_collect(void);
