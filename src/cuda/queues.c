#include "cuda/queues.h"

#include "cuda/capture.h"
#include "cuda/context.h"
#include "cuda/cublas.h"
#include "cuda/handles.h"
#include "cuda/memory.h"
#include "cuda/second_stream.h"

/* Returns the device that was current. A context of the caller's on this one, such as a green
 * context, stays current: cudaSetDevice would replace it. */
static int enter_device(int device, magma_int_t *status)
{
    int before = device;
    cudaGetDevice(&before);
    const bool stays = before == device && mb_cuda_context().handle;
    *status = stays ? MAGMA_SUCCESS : mb_cuda_status(cudaSetDevice(device));
    return before;
}

magma_int_t mb_cuda_queue_sync(magma_queue_t queue)
{
    MB_RELAX_CAPTURE;
    return mb_cuda_status(cudaStreamSynchronize(queue->stream));
}

static magma_int_t wait_before_closing(magma_queue_t queue)
{
    if (queue->owns_stream || queue->is_drivers)
        return mb_cuda_queue_sync(queue);
    /* A borrowed stream may be gone already. */
    return mb_cuda_wait_for_device() ? MAGMA_SUCCESS : mb_cuda_status(cudaDeviceSynchronize());
}

magma_int_t mb_cuda_queue_close(magma_queue_t queue)
{
    MB_RELAX_CAPTURE;
    magma_int_t status = MAGMA_SUCCESS;
    const int before = enter_device(queue->device, &status);
    if (queue->scratch || queue->owns_cublas || queue->second)
        status = wait_before_closing(queue);
    if (queue->is_drivers && !status)
        mb_cuda_bequeath_scratch(queue);
    if (queue->scratch)
        mb_cuda_status(cudaFree(queue->scratch));
    mb_cuda_close_second_streams(queue);
    if (queue->owns_cublas)
        mb_cublas_give_back(queue->cublas);
    if (queue->owns_stream && queue->stream)
        mb_cuda_status(cudaStreamDestroy(queue->stream));
    if (before != queue->device)
        mb_cuda_status(cudaSetDevice(before));
    return status;
}

/* The stream follows the legacy one, and so every blocking stream. While one of those is being
 * captured, the host has to wait instead. */
static magma_int_t follow_blocking_streams(magma_queue_t queue)
{
    if (mb_is_captured(cudaStreamLegacy))
        return mb_cuda_wait_for_blocking_streams();
    cudaEvent_t event = NULL;
    cudaError_t error = cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    if (!error)
        error = cudaEventRecord(event, cudaStreamLegacy);
    if (!error)
        error = cudaStreamWaitEvent(queue->stream, event, 0);
    if (event)
        cudaEventDestroy(event);
    return mb_cuda_status(error);
}

/* A driver works on its thread's own default stream. It waits, so it cannot be captured there. */
static magma_int_t open_drivers_stream(magma_queue_t queue)
{
    queue->stream = cudaStreamPerThread;
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    const magma_int_t status = mb_cuda_status(cudaStreamIsCapturing(queue->stream, &capture));
    if (status || capture != cudaStreamCaptureStatusNone)
        return status ? status : MAGMA_ERR_CUDASTREAM;
    mb_cuda_inherit_scratch(queue);
    return follow_blocking_streams(queue);
}

static magma_int_t open_stream(magma_queue_t queue)
{
    if (queue->is_drivers)
        return open_drivers_stream(queue);
    return queue->owns_stream ? mb_cuda_status(cudaStreamCreate(&queue->stream)) : MAGMA_SUCCESS;
}

static magma_int_t bind_handle(magma_queue_t queue)
{
    if (!queue->cublas) {
        const magma_int_t status = mb_cublas_take(&queue->cublas);
        if (status)
            return status;
        queue->owns_cublas = true;
    }
    /* Setting the stream also drops a workspace that the user gave the handle. */
    cudaStream_t bound = NULL;
    cublasGetStream(queue->cublas, &bound);
    return bound == queue->stream ? MAGMA_SUCCESS
                                  : mb_cublas_status(cublasSetStream(queue->cublas, queue->stream));
}

magma_int_t mb_cuda_queue_open(magma_queue_t queue)
{
    MB_RELAX_CAPTURE;
    queue->keeps_scratch = true;
    magma_int_t status = MAGMA_SUCCESS;
    enter_device(queue->device, &status);
    if (!status)
        status = open_stream(queue);
    if (!status)
        status = bind_handle(queue);
    if (status)
        mb_cuda_queue_close(queue);
    else
        mb_cuda_survey_stream(queue);
    return status;
}
