#include "cuda/graph_memory.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "cuda/capture.h"
#include "cuda/status.h"

typedef struct kept {
    void *memory;
    struct kept *next;
} kept;

static _Atomic(kept *) abandoned;

/* CUDA calls this when the graph and its executables are gone, and forbids it to free anything. */
static void abandon(void *data)
{
    kept *entry = data;
    entry->next = atomic_load(&abandoned);
    while (!atomic_compare_exchange_weak(&abandoned, &entry->next, entry))
        continue;
}

/* NULL unless the stream is being captured. */
static cudaGraph_t graph_of(cudaStream_t stream)
{
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    cudaGraph_t graph = NULL;
#if CUDART_VERSION >= 13000
    mb_cuda_status(cudaStreamGetCaptureInfo(stream, &capture, NULL, &graph, NULL, NULL, NULL));
#else
    mb_cuda_status(cudaStreamGetCaptureInfo(stream, &capture, NULL, &graph, NULL, NULL));
#endif
    return capture == cudaStreamCaptureStatusActive ? graph : NULL;
}

void mb_graph_call_at_end(cudaStream_t stream, void (*function)(void *), void *data)
{
    MB_RELAX_CAPTURE;
    cudaGraph_t graph = graph_of(stream);
    cudaUserObject_t owner = NULL;
    if (graph && !mb_cuda_status(cudaUserObjectCreate(&owner, data, function, 1,
                                                      cudaUserObjectNoDestructorSync)))
        mb_cuda_status(cudaGraphRetainUserObject(graph, owner, 1, cudaGraphUserObjectMove));
}

/* Where a step fails, the memory is never freed, since the graph may still use it. */
bool mb_graph_memory_keep(cudaStream_t stream, void *memory)
{
    const bool is_captured = graph_of(stream);
    kept *entry = is_captured ? malloc(sizeof *entry) : NULL;
    if (entry) {
        entry->memory = memory;
        mb_graph_call_at_end(stream, abandon, entry);
    }
    return is_captured; // NOLINT(clang-analyzer-unix.Malloc): CUDA has the entry
}

void mb_graph_memory_collect(void)
{
    kept *entry = atomic_exchange(&abandoned, NULL);
    while (entry) {
        kept *next = entry->next;
        mb_cuda_status(cudaFree(entry->memory));
        free(entry);
        entry = next;
    }
}
