/* A queue as the library sees it: where work goes, and where its scratch memory comes from. */
#pragma once

#include "backend.h"
#include "cuda/device.h"
#include "index.h"

/* Another allocator for a queue's scratch memory, such as an array library's. Its memory is aligned
 * to 256 bytes, and is for the work that is enqueued until it is given back. */
typedef struct {
    void *(*lend)(void *owner, size_t bytes); /* NULL if there is no room */
    void (*take_back)(void *owner, void *memory);
    void *owner;
} mb_lender;

struct magma_queue {
    const mb_backend *backend;
    int device;
    cudaStream_t stream;
    cublasHandle_t cublas; /* NULL in a queue from mb_queue_on_stream */
    bool owns_stream, owns_cublas;
    bool is_drivers; /* see driver.h */
    /* See cuda/context.h. */
    mb_device card;
    void *context;
    struct mb_second_streams *second; /* see cuda/second_stream.h */
    /* See call.c. The peak is the most that one call has needed. */
    bool keeps_scratch, scratch_busy;
    void *scratch;
    size_t scratch_bytes, scratch_peak;
    const mb_lender *lender; /* or NULL */
    /* For the testers: of the last call that took scratch memory. */
    struct {
        size_t scratch_bytes;
        bool has_exceeded_plan;
    } last_call;
};

/* Fills a short-lived queue on the default back end and the current device. It owns nothing. */
MAGMA_EXTERN magma_int_t mb_queue_on_stream(cudaStream_t stream, struct magma_queue *queue);

/* From now on, a queue with a lender keeps no buffer of its own. */
static inline void mb_queue_borrow_all(magma_queue_t queue)
{
    queue->scratch_peak = SIZE_MAX;
}

/* Points a NULL *queue at `fallback`, filled for the default stream. */
static inline magma_int_t mb_queue_or_default(magma_queue_t *queue, struct magma_queue *fallback)
{
    return *queue ? MAGMA_SUCCESS : mb_queue_on_stream(NULL, *queue = fallback);
}

/* The one of two functions that belongs to the queue's back end. */
#ifdef MAGMA_HAVE_CUDA
#define MB_SELECT(queue, cuda, host) ((queue)->backend == &mb_cuda_backend ? (cuda) : (host))
#else
#define MB_SELECT(queue, cuda, host) (host)
#endif
