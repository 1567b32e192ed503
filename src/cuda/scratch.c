#include "cuda/scratch.h"

#include <pthread.h>

#include "cuda/device.h"
#include "cuda/status.h"

/* A pool keeps this much unused memory, so that repeated calls never reach the driver. */
static const uint64_t pool_reserve = 256 << 20;

static cudaMemPool_t pools[MB_MAX_DEVICES];
static pthread_mutex_t pools_lock = PTHREAD_MUTEX_INITIALIZER;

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

/* Frees `old` and allocates `bytes`, if either is given. A capture in any thread would forbid
 * these calls by default, although they are safe. */
static magma_int_t exchange(magma_queue_t queue, void *old, size_t bytes, void **ptr)
{
    enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    cudaThreadExchangeStreamCaptureMode(&mode);
    cudaError_t error = old ? cudaFreeAsync(old, queue->stream) : cudaSuccess;
    if (!error && ptr) {
        cudaMemPool_t *pool = &pools[queue->device];
        pthread_mutex_lock(&pools_lock);
        error = *pool ? cudaSuccess : create_pool(queue->device, pool);
        pthread_mutex_unlock(&pools_lock);
        if (!error)
            error = cudaMallocFromPoolAsync(ptr, bytes, *pool, queue->stream);
    }
    cudaThreadExchangeStreamCaptureMode(&mode);
    return mb_cuda_status(error);
}

magma_int_t mb_cuda_scratch_allocate(magma_queue_t queue, size_t bytes, void **ptr)
{
    return exchange(queue, NULL, bytes, ptr);
}

void mb_cuda_scratch_free(magma_queue_t queue, void *ptr)
{
    exchange(queue, ptr, 0, NULL);
}

void mb_cuda_scratch_trim(void)
{
    pthread_mutex_lock(&pools_lock);
    for (int i = 0; i < MB_MAX_DEVICES; i++)
        if (pools[i])
            mb_cuda_status(cudaMemPoolTrimTo(pools[i], 0));
    pthread_mutex_unlock(&pools_lock);
}
