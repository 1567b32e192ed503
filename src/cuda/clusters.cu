#include "cuda/clusters.h"

#include "cuda/launch.cuh"

// It is only asked about.
static __global__ void empty_kernel() {}

int mb_cuda_largest_cluster(int device)
{
    static int known[MB_MAX_DEVICES];
    int size = __atomic_load_n(known + device, __ATOMIC_RELAXED);
    if (size > 0)
        return size;
    MB_RELAX_CAPTURE;
    const void *const kernel = reinterpret_cast<const void *>(empty_kernel);
    const int bytes = mb_cuda_device(device)->shared_bytes;
    const cudaLaunchConfig_t config = {1, 1, size_t(bytes), nullptr, nullptr, 0};
    if (mb_cuda_status(
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)) ||
        mb_cuda_status(
            cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1)) ||
        mb_cuda_status(cudaOccupancyMaxPotentialClusterSize(&size, kernel, &config)))
        return PORTABLE_CLUSTER;
    __atomic_store_n(known + device, size, __ATOMIC_RELAXED);
    return size;
}
