/* On a device without memory pools, a graph cannot allocate. A captured call then takes its scratch
 * memory from cudaMalloc, and the graph keeps it. Both functions need relaxed capture mode. */
#pragma once

#include <stdbool.h>

#include "magma_types.h"

/* If the stream is being captured, leaves the memory to its graph and returns true. */
bool mb_graph_memory_keep(cudaStream_t stream, void *memory);
/* Frees the memory of graphs that are gone. */
void mb_graph_memory_collect(void);
