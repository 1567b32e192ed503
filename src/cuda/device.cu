// This file has no kernel, but only nvcc knows which architectures the kernels are compiled for.
#include "cuda/device.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda/cards.h"

namespace
{

mb_device devices[MB_MAX_DEVICES];
int device_count;
const char *obstacle;

// Machine code runs on later cards of its own generation. The newest target also carries PTX,
// which runs on every later card.
int code_arch_for(int arch)
{
    const int targets[] = {__CUDA_ARCH_LIST__}; // ascending
    const int newest = targets[sizeof targets / sizeof *targets - 1];
    int best = 0;
    for (const int target : targets)
        if (target <= arch && (target / 100 == arch / 100 || target == newest))
            best = target;
    return best;
}

int attribute(cudaDeviceAttr which, int device)
{
    int value = 0;
    cudaDeviceGetAttribute(&value, which, device);
    return value;
}

void survey()
{
    int driver = 0;
    cudaDriverGetVersion(&driver);
    const cudaError_t error = cudaGetDeviceCount(&device_count);
    if (error != cudaSuccess) {
        device_count = 0;
        obstacle = driver ? cudaGetErrorString(error) : "no NVIDIA driver is installed";
        return;
    }
    device_count = device_count < MB_MAX_DEVICES ? device_count : MB_MAX_DEVICES;
    bool has_code = false;
    for (int i = 0; i < device_count; i++) {
        mb_device &device = devices[i];
        device.arch = 100 * attribute(cudaDevAttrComputeCapabilityMajor, i) +
                      10 * attribute(cudaDevAttrComputeCapabilityMinor, i);
        device.code_arch = code_arch_for(device.arch);
        device.multiprocessors = attribute(cudaDevAttrMultiProcessorCount, i);
        device.fp64_ratio = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, i);
        device.l2_bytes = attribute(cudaDevAttrL2CacheSize, i);
        device.shared_bytes = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, i);
        device.has_pools = attribute(cudaDevAttrMemoryPoolsSupported, i);
        has_code |= device.code_arch > 0;
    }
    static char advice[128];
    snprintf(advice, sizeof advice,
             "the library has no code for this GPU: rebuild with GPU_TARGET=sm_%d, or set "
             "MAGMA_BACKEND=host",
             devices[0].arch / 10);
    obstacle = has_code ? nullptr : advice;
    const char *const card = getenv("MAGMA_CARD");
    for (int i = 0; i < device_count && card && *card && !obstacle; i++)
        obstacle = mb_cuda_imitate(card, devices + i);
}

void survey_once()
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, survey);
}

} // namespace

int mb_cuda_device_count(void)
{
    survey_once();
    return device_count;
}

const mb_device *mb_cuda_device(int device)
{
    survey_once();
    return &devices[device];
}

const char *mb_cuda_obstacle(void)
{
    survey_once();
    return obstacle;
}
