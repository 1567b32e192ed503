/* Events. Host work is done when its call returns, so the host back end's events are NULL. */
#include "magma/report.h"
#include "queue.h"

#ifdef MAGMA_HAVE_CUDA
#include "cuda/capture.h"
#define CUDA_IF(needed, call)                                                                      \
    ((needed) ? __extension__({                                                                    \
        MB_RELAX_CAPTURE;                                                                          \
        mb_cuda_status(call);                                                                      \
    })                                                                                             \
              : MAGMA_SUCCESS)
#else
#define CUDA_IF(needed, call) ((void)(needed), MAGMA_SUCCESS)
#endif

static bool on_gpu(magma_queue_t queue)
{
    return (queue ? queue->backend : mb_default()->backend) != &mb_host_backend;
}

static magma_int_t create(magma_event_t *event, bool timed)
{
    (void)timed;
    if (!event)
        return -1;
    *event = NULL;
    return CUDA_IF(on_gpu(NULL), cudaEventCreateWithFlags(event, timed ? cudaEventDefault
                                                                       : cudaEventDisableTiming));
}

void magma_event_create(magma_event_t *event)
{
    mb_report(__func__, create(event, true));
}

void magma_event_create_untimed(magma_event_t *event)
{
    mb_report(__func__, create(event, false));
}

void magma_event_destroy(magma_event_t event)
{
    mb_report(__func__, CUDA_IF(event, cudaEventDestroy(event)));
}

void magma_event_sync(magma_event_t event)
{
    mb_report(__func__, CUDA_IF(event, cudaEventSynchronize(event)));
}

void magma_event_record(magma_event_t event, magma_queue_t queue)
{
    (void)event;
    mb_report(__func__,
              CUDA_IF(on_gpu(queue), cudaEventRecord(event, magma_queue_get_cuda_stream(queue))));
}

void magma_queue_wait_event(magma_queue_t queue, magma_event_t event)
{
    if (!on_gpu(queue))
        magma_event_sync(event);
    else
        mb_report(__func__, CUDA_IF(event, cudaStreamWaitEvent(magma_queue_get_cuda_stream(queue),
                                                               event, 0)));
}
