/* A queue as the library sees it: where work goes, and where its scratch memory comes from. */
#pragma once

#include "backend.h"
#include "index.h"

struct magma_queue {
    const mb_backend *backend;
    int device;
    cudaStream_t stream;
    cublasHandle_t cublas; /* NULL in a queue from mb_queue_on_stream */
    bool owns_stream, owns_cublas;
    bool keeps_scratch, scratch_busy;
    void *scratch;
    size_t scratch_bytes;
};

/* Fills a short-lived queue on the default back end and the current device. It owns nothing. */
MAGMA_EXTERN magma_int_t mb_queue_on_stream(cudaStream_t stream, struct magma_queue *queue);

/* The same for the default stream, but with a cuBLAS handle, so it must be closed. That stream
 * starts after whatever the caller has enqueued in other blocking streams. */
MAGMA_EXTERN magma_int_t mb_queue_open_default(struct magma_queue *queue);
/* Returns `status`, or if that is 0, the status of closing. */
MAGMA_EXTERN magma_int_t mb_queue_close(magma_queue_t queue, magma_int_t status);

/* Points a NULL *queue at `fallback`, filled for the default stream. */
static inline magma_int_t mb_queue_or_default(magma_queue_t *queue, struct magma_queue *fallback)
{
    return *queue ? MAGMA_SUCCESS : mb_queue_on_stream(NULL, *queue = fallback);
}

/* Device memory for work that is enqueued between the two calls. Neither call waits. */
static inline magma_int_t mb_scratch_acquire(magma_queue_t queue, size_t bytes, void **ptr)
{
    return queue->backend->scratch_acquire(queue, bytes, ptr);
}

static inline void mb_scratch_release(magma_queue_t queue, void *ptr)
{
    queue->backend->scratch_release(queue, ptr);
}

/* A leading dimension for a matrix in scratch memory, which starts each column on a cache line. */
static inline int64_t mb_scratch_aligned(int64_t rows)
{
    return mb_roundup(rows, 32);
}

/* The one of two functions that belongs to the queue's back end. */
#ifdef MAGMA_HAVE_CUDA
#define MB_SELECT(queue, cuda, host) ((queue)->backend == &mb_cuda_backend ? (cuda) : (host))
#else
#define MB_SELECT(queue, cuda, host) (host)
#endif
