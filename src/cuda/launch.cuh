// Launching kernels so that, from sm_90 on, each starts while the one before it is still running
// (programmatic dependent launch). That hides 2 to 3 us per launch.
#pragma once

#include "cuda/capture.h"
#include "cuda/context.h"
#include "cuda/ptx.cuh"
#include "view.h"

constexpr int WARP = 32, PORTABLE_CLUSTER = 8;
constexpr unsigned ALL_LANES = 0xffffffffU;

__device__ inline int64_t grid_thread()
{
    return int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
}

__device__ inline int64_t grid_threads()
{
    return int64_t(gridDim.x) * blockDim.x;
}

struct Grid {
    dim3 blocks, threads;
    size_t shared_bytes = 0;
    bool cooperative = false; // all blocks run at once; such a kernel does not start early
    // A kernel's limit on shared memory is common to all host threads. One whose shared_bytes vary
    // beyond 32 KB gives the most that they can be.
    size_t most_shared_bytes = 0;
    bool in_clusters = false; // from sm_90 on: the blocks of each row in x run at once
};

// For a kernel that strides over `items` by grid_threads().
inline Grid flat_grid(int64_t items)
{
    return {unsigned(mb_min(mb_ceildiv(items, 256), 1 << 16)), 256};
}

// For a kernel that strides down the rows in x and across the columns by blockIdx.y.
inline Grid matrix_grid(int64_t m, int64_t n)
{
    return {dim3(unsigned(mb_min(mb_ceildiv(m, 256), 1 << 12)), unsigned(mb_min(n, 1 << 12))), 256};
}

// Blocks that start early crowd onto whichever multiprocessors have room. So each asks for just
// too much shared memory to let a multiprocessor take more than its share of the busy ones.
inline void spread_evenly(Grid &grid, int64_t busy_blocks, const mb_device *device)
{
    constexpr int RESERVED = 1024; // by the driver, for each block
    const int64_t all = device->shared_bytes + RESERVED, own = int64_t(grid.shared_bytes),
                  share = mb_ceildiv(busy_blocks, device->multiprocessors);
    grid.most_shared_bytes = mb_max(own, all / 2);
    grid.shared_bytes = mb_max(own, all / (share + 1));
}

template <class... Parameters, class... Arguments>
magma_int_t launch(void (*kernel)(Parameters...), Grid grid, magma_queue_t queue,
                   const Arguments &...arguments)
{
    // Code compiled for an older card lacks the wait, and graphs take early starts from CUDA 12.3.
    const bool starts_early =
        CUDART_VERSION >= 12030 && mb_cuda_device(queue->device)->code_arch >= 900;
    cudaLaunchAttribute attributes[2] = {};
    cudaLaunchConfig_t config = {grid.blocks,   grid.threads, grid.shared_bytes,
                                 queue->stream, attributes,   0};
    const auto attribute = [&](cudaLaunchAttributeID id) -> cudaLaunchAttributeValue & {
        attributes[config.numAttrs].id = id;
        return attributes[config.numAttrs++].val;
    };
    if (grid.cooperative)
        attribute(cudaLaunchAttributeCooperative).cooperative = 1;
    else if (starts_early)
        attribute(cudaLaunchAttributeProgrammaticStreamSerialization)
            .programmaticStreamSerializationAllowed = 1;
    if (grid.in_clusters)
        attribute(cudaLaunchAttributeClusterDimension).clusterDim = {grid.blocks.x, 1, 1};
    const void *function = reinterpret_cast<const void *>(kernel);
    const bool needs_room = grid.shared_bytes > (grid.most_shared_bytes ? 32U : 48U) << 10;
    const size_t room = grid.most_shared_bytes ? grid.most_shared_bytes : grid.shared_bytes;
    const bool is_large_cluster = grid.in_clusters && grid.blocks.x > PORTABLE_CLUSTER;
    if (!needs_room && !is_large_cluster && mb_cuda_has_launched(function, queue->device))
        return mb_cuda_status(cudaLaunchKernelEx(&config, kernel, arguments...));
    MB_RELAX_CAPTURE; // a first launch loads the kernel
    cudaError_t error = cudaSuccess;
    if (needs_room)
        error =
            cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, int(room));
    if (is_large_cluster && !error)
        error = cudaFuncSetAttribute(function, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    return mb_cuda_status(error ? error : cudaLaunchKernelEx(&config, kernel, arguments...));
}

// The same as a step of a call.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), Grid grid, mb_call *call, const Arguments &...arguments)
{
    if (!mb_is_idle(call))
        call->status = launch(kernel, grid, call->queue, arguments...);
}

template <class T>
T *scratch(mb_call *call, int64_t count)
{
    return static_cast<T *>(mb_scratch(call, count, sizeof(T)));
}

// With the multiprocessors that the call's stream can use.
inline const mb_device *device_of(const mb_call *call)
{
    return mb_cuda_queue_device(call->queue);
}
