#include "cuda/memory.h"

#include <pthread.h>

#include "cuda/capture.h"
#include "cuda/device.h"
#include "cuda/graph_memory.h"

/* A pool keeps this much unused memory, so that repeated calls never reach the driver. */
static const uint64_t pool_reserve = 256 << 20;

static cudaMemPool_t pools[MB_MAX_DEVICES];
static pthread_mutex_t pools_lock = PTHREAD_MUTEX_INITIALIZER;

/* Of the arguments of an allocation, only the size can be invalid. */
static magma_int_t allocation_status(cudaError_t error)
{
    const magma_int_t status = mb_cuda_status(error);
    return error == cudaErrorInvalidValue ? MAGMA_ERR_DEVICE_ALLOC : status;
}

/* What is left of a device's last drivers, for the next. Guarded by the pools' lock. */
static struct spare {
    void *scratch;
    size_t bytes, peak;
} spares[MB_MAX_DEVICES];

/* A driver that needs more takes so long that allocating costs little beside it. */
static const size_t largest_spare = (size_t)1 << 30;

static void swap_with_spare(magma_queue_t queue, bool only_if_larger)
{
    pthread_mutex_lock(&pools_lock);
    const struct spare spare = spares[queue->device];
    if (!only_if_larger || queue->scratch_bytes > spare.bytes) {
        spares[queue->device] = (struct spare){
            .scratch = queue->scratch, .bytes = queue->scratch_bytes, .peak = queue->scratch_peak};
        queue->scratch = spare.scratch;
        queue->scratch_bytes = spare.bytes;
        queue->scratch_peak = spare.peak;
    }
    pthread_mutex_unlock(&pools_lock);
}

void mb_cuda_inherit_scratch(magma_queue_t queue)
{
    swap_with_spare(queue, false);
}

/* Only a pool's memory outlasts the context that it was allocated in. */
void mb_cuda_bequeath_scratch(magma_queue_t queue)
{
    if (!mb_cuda_device(queue->device)->has_pools)
        return;
    if (queue->scratch_peak > largest_spare)
        queue->scratch_peak = queue->scratch_bytes;
    if (queue->scratch_bytes <= largest_spare)
        swap_with_spare(queue, true);
    if (!queue->scratch)
        return;
    /* The pool gives up its excess at a wait. */
    mb_cuda_scratch_free(queue, queue->scratch);
    mb_cuda_status(cudaStreamSynchronize(queue->stream));
    queue->scratch = NULL;
}

void mb_cuda_trim(void)
{
    MB_RELAX_CAPTURE;
    mb_graph_memory_collect();
    pthread_mutex_lock(&pools_lock);
    for (int i = 0; i < MB_MAX_DEVICES; i++) {
        if (spares[i].scratch)
            mb_cuda_status(cudaFree(spares[i].scratch));
        spares[i] = (struct spare){0};
        if (pools[i])
            mb_cuda_status(cudaMemPoolTrimTo(pools[i], 0));
    }
    pthread_mutex_unlock(&pools_lock);
}

/* cudaFree cannot know who uses memory from cudaMalloc, so it waits for all that is enqueued. */
bool mb_cuda_wait_for_device(void)
{
    MB_RELAX_CAPTURE;
    void *token = NULL;
    return !mb_cuda_status(cudaMalloc(&token, 1)) && !mb_cuda_status(cudaFree(token));
}

/* A pool gives up what a stream has freed only once the host has waited for that stream, or for an
 * event that follows it. The wait inside cudaFree does not count. */
magma_int_t mb_cuda_wait_for_blocking_streams(void)
{
    MB_RELAX_CAPTURE;
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    const cudaError_t obstacle = cudaStreamIsCapturing(cudaStreamLegacy, &capture);
    mb_cuda_status(obstacle);
    /* One of them is being captured, which a use of the legacy stream would invalidate. */
    if (obstacle == cudaErrorStreamCaptureImplicit)
        return mb_cuda_wait_for_device() ? MAGMA_SUCCESS : MAGMA_ERR_CUDASTREAM;
    /* There is no usable context, as on a device that others have filled, so nothing runs. */
    if (obstacle)
        return MAGMA_SUCCESS;
    cudaEvent_t event = NULL;
    cudaError_t error = cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    if (!error)
        error = cudaEventRecord(event, cudaStreamLegacy);
    if (!error)
        error = cudaEventSynchronize(event);
    if (event)
        cudaEventDestroy(event);
    return mb_cuda_status(error);
}

static magma_int_t allocate_on_device(void **ptr, size_t bytes)
{
    const magma_int_t status = allocation_status(cudaMalloc(ptr, bytes));
    if (status != MAGMA_ERR_DEVICE_ALLOC)
        return status;
    mb_cuda_wait_for_device();
    mb_cuda_wait_for_blocking_streams();
    mb_cuda_trim();
    return allocation_status(cudaMalloc(ptr, bytes));
}

static magma_int_t allocate_pinned(void **ptr, size_t bytes)
{
    const cudaError_t error = cudaHostAlloc(ptr, bytes, cudaHostAllocPortable);
    const bool is_full =
        allocation_status(error) == MAGMA_ERR_DEVICE_ALLOC || error == cudaErrorOperatingSystem;
    return is_full ? MAGMA_ERR_HOST_ALLOC : mb_cuda_status(error);
}

magma_int_t mb_cuda_allocate(void **ptr, size_t bytes, bool on_host)
{
    MB_RELAX_CAPTURE;
    const magma_int_t status = (on_host ? allocate_pinned : allocate_on_device)(ptr, bytes);
    if (status)
        *ptr = NULL;
    return status;
}

magma_int_t mb_cuda_release(void *ptr, bool on_host)
{
    MB_RELAX_CAPTURE;
    const magma_int_t status = mb_cuda_status(on_host ? cudaFreeHost(ptr) : cudaFree(ptr));
    return status == MAGMA_ERR_ILLEGAL_VALUE ? MAGMA_ERR_INVALID_PTR : status;
}

static cudaError_t create_pool(int device, cudaMemPool_t *pool)
{
    const struct cudaMemPoolProps properties = {
        .allocType = cudaMemAllocationTypePinned,
        .location = {.type = cudaMemLocationTypeDevice, .id = device},
    };
    uint64_t reserve = pool_reserve;
    int no = 0;
    cudaError_t error = cudaMemPoolCreate(pool, &properties);
    if (!error)
        error = cudaMemPoolSetAttribute(*pool, cudaMemPoolAttrReleaseThreshold, &reserve);
    /* One stream must never be made to wait for another's memory. */
    if (!error)
        error = cudaMemPoolSetAttribute(*pool, cudaMemPoolReuseAllowInternalDependencies, &no);
    return error;
}

static magma_int_t allocate_from_pool(magma_queue_t queue, size_t bytes, void **ptr)
{
    cudaMemPool_t *pool = &pools[queue->device];
    pthread_mutex_lock(&pools_lock);
    const cudaError_t error = *pool ? cudaSuccess : create_pool(queue->device, pool);
    pthread_mutex_unlock(&pools_lock);
    return error ? mb_cuda_status(error)
                 : allocation_status(cudaMallocFromPoolAsync(ptr, bytes, *pool, queue->stream));
}

magma_int_t mb_cuda_scratch_allocate(magma_queue_t queue, size_t bytes, void **ptr)
{
    MB_RELAX_CAPTURE;
    if (!mb_cuda_device(queue->device)->has_pools) {
        mb_graph_memory_collect();
        return allocate_on_device(ptr, bytes);
    }
    const magma_int_t status = allocate_from_pool(queue, bytes, ptr);
    if (status != MAGMA_ERR_DEVICE_ALLOC || mb_is_captured(queue->stream))
        return status;
    mb_cuda_wait_for_device();
    mb_cuda_wait_for_blocking_streams();
    mb_cuda_status(cudaStreamSynchronize(queue->stream));
    mb_cuda_trim();
    return allocate_from_pool(queue, bytes, ptr);
}

void mb_cuda_scratch_free(magma_queue_t queue, void *ptr)
{
    MB_RELAX_CAPTURE;
    if (mb_cuda_device(queue->device)->has_pools)
        mb_cuda_status(cudaFreeAsync(ptr, queue->stream));
    else if (!mb_graph_memory_keep(queue->stream, ptr))
        mb_cuda_status(cudaFree(ptr));
}
