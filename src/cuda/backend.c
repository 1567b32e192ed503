/* The CUDA back end's runtime. */
#include <stdio.h>

#include "cuda/copy.h"
#include "cuda/device.h"
#include "cuda/scratch.h"
#include "cuda/status.h"

static int device_arch(int device)
{
    return mb_cuda_device(device)->arch;
}

static magma_int_t get_device(int *device)
{
    return mb_cuda_status(cudaGetDevice(device));
}

static magma_int_t set_device(int device)
{
    return mb_cuda_status(cudaSetDevice(device));
}

static void describe(void)
{
    int runtime = 0, driver = 0;
    cudaRuntimeGetVersion(&runtime);
    cudaDriverGetVersion(&driver);
    printf("%% CUDA runtime %d.%d, driver for %d.%d, cuBLAS %d.%d\n", runtime / 1000,
           runtime % 1000 / 10, driver / 1000, driver % 1000 / 10, CUBLAS_VER_MAJOR,
           CUBLAS_VER_MINOR);
    for (int i = 0; i < mb_cuda_device_count(); i++) {
        const mb_device *device = mb_cuda_device(i);
        struct cudaDeviceProp properties;
        if (!mb_cuda_status(cudaGetDeviceProperties(&properties, i)))
            printf("%% device %d: %s, sm_%d, %d multiprocessors, %zu MiB, kernels for sm_%d\n", i,
                   properties.name, device->arch / 10, device->multiprocessors,
                   properties.totalGlobalMem >> 20, device->code_arch / 10);
    }
}

static magma_int_t queue_sync(magma_queue_t queue)
{
    return mb_cuda_status(cudaStreamSynchronize(queue->stream));
}

static magma_int_t queue_close(magma_queue_t queue)
{
    int current = queue->device;
    get_device(&current);
    magma_int_t status = set_device(queue->device);
    if (queue->scratch) {
        /* A borrowed stream may be gone already, so wait for the device instead. */
        status = queue->owns_stream ? queue_sync(queue) : mb_cuda_status(cudaDeviceSynchronize());
        mb_cuda_status(cudaFree(queue->scratch));
    }
    if (queue->owns_cublas)
        cublasDestroy(queue->cublas);
    if (queue->owns_stream && queue->stream)
        mb_cuda_status(cudaStreamDestroy(queue->stream));
    set_device(current);
    return status;
}

static magma_int_t queue_open(magma_queue_t queue)
{
    queue->keeps_scratch = true;
    magma_int_t status = set_device(queue->device);
    if (!status && queue->owns_stream)
        status = mb_cuda_status(cudaStreamCreate(&queue->stream));
    if (!status && !queue->cublas) {
        /* The device is known to work, so this is cuBLAS's other way to say that it is full. */
        const cublasStatus_t error = cublasCreate(&queue->cublas);
        status = error == CUBLAS_STATUS_NOT_INITIALIZED ? MAGMA_ERR_DEVICE_ALLOC
                                                        : mb_cublas_status(error);
        queue->owns_cublas = !status;
        if (!status)
            status = mb_cublas_status(cublasSetStream(queue->cublas, queue->stream));
    }
    if (status)
        queue_close(queue);
    return status;
}

static magma_int_t allocate(void **ptr, size_t bytes, bool on_host)
{
    if (!mb_cuda_status(on_host ? cudaHostAlloc(ptr, bytes, cudaHostAllocPortable)
                                : cudaMalloc(ptr, bytes)))
        return MAGMA_SUCCESS;
    *ptr = NULL;
    return on_host ? MAGMA_ERR_HOST_ALLOC : MAGMA_ERR_DEVICE_ALLOC;
}

static magma_int_t release(void *ptr, bool on_host)
{
    return mb_cuda_status(on_host ? cudaFreeHost(ptr) : cudaFree(ptr)) ? MAGMA_ERR_INVALID_PTR : 0;
}

static magma_int_t clear(void *ptr, size_t bytes, magma_queue_t queue)
{
    return mb_cuda_status(cudaMemsetAsync(ptr, 0, bytes, queue->stream));
}

static bool is_capturing(magma_queue_t queue)
{
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    return mb_cuda_status(cudaStreamIsCapturing(queue->stream, &capture)) ||
           capture != cudaStreamCaptureStatusNone;
}

const mb_backend mb_cuda_backend = {
    .name = "cuda",
    .device_count = mb_cuda_device_count,
    .device_arch = device_arch,
    .get_device = get_device,
    .set_device = set_device,
    .describe = describe,
    .trim = mb_cuda_scratch_trim,
    .queue_open = queue_open,
    .queue_close = queue_close,
    .queue_sync = queue_sync,
    .allocate = allocate,
    .release = release,
    .copy = mb_cuda_copy,
    .clear = clear,
    .scratch_allocate = mb_cuda_scratch_allocate,
    .scratch_free = mb_cuda_scratch_free,
    .is_capturing = is_capturing,
};
