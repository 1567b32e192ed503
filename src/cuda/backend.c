/* The CUDA back end's runtime. */
#include <stdio.h>

#include "call.h"
#include "cuda/capture.h"
#include "cuda/copy.h"
#include "cuda/device.h"
#include "cuda/memory.h"
#include "cuda/queues.h"
#include "tuning.h"

static int device_arch(int device)
{
    return mb_cuda_device(device)->arch;
}

bool mb_has_fast_fp64(const mb_call *call)
{
    const mb_device *device = mb_cuda_device(call->queue->device);
    return device->fp64_ratio <= mb_tuned(MB_FAST_FP64_RATIO, device->arch);
}

static magma_int_t get_device(int *device)
{
    return mb_cuda_status(cudaGetDevice(device));
}

static magma_int_t set_device(int device)
{
    MB_RELAX_CAPTURE;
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
            printf("%% device %d: %s, sm_%d, %d multiprocessors, FP64 at 1/%d, %zu MiB, kernels "
                   "for sm_%d\n",
                   i, properties.name, device->arch / 10, device->multiprocessors,
                   device->fp64_ratio, properties.totalGlobalMem >> 20, device->code_arch / 10);
    }
}

static magma_int_t free_bytes(size_t *bytes)
{
    MB_RELAX_CAPTURE;
    size_t all = 0;
    return mb_cuda_status(cudaMemGetInfo(bytes, &all));
}

static magma_int_t fill(void *ptr, int value, size_t bytes, magma_queue_t queue)
{
    return mb_cuda_status(cudaMemsetAsync(ptr, value, bytes, queue->stream));
}

static bool is_capturing(magma_queue_t queue)
{
    return mb_is_captured(queue->stream);
}

const mb_backend mb_cuda_backend = {
    .name = "cuda",
    .device_count = mb_cuda_device_count,
    .device_arch = device_arch,
    .get_device = get_device,
    .set_device = set_device,
    .describe = describe,
    .trim = mb_cuda_trim,
    .free_bytes = free_bytes,
    .wait_for_blocking_streams = mb_cuda_wait_for_blocking_streams,
    .queue_open = mb_cuda_queue_open,
    .queue_close = mb_cuda_queue_close,
    .queue_sync = mb_cuda_queue_sync,
    .allocate = mb_cuda_allocate,
    .release = mb_cuda_release,
    .copy = mb_cuda_copy,
    .fill = fill,
    .scratch_allocate = mb_cuda_scratch_allocate,
    .scratch_free = mb_cuda_scratch_free,
    .is_capturing = is_capturing,
};
