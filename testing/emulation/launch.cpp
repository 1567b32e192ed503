// The limits of a launch.
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>

#include "emulation/contexts.h"
#include "emulation/device.h"
#include "emulation/faults.h"
#include "emulation/scheduler.h"
#include "emulation/streams.h"

using namespace emulator;

namespace
{

constexpr unsigned LARGEST_CLUSTER = 16;

std::mutex limits_lock;
std::map<const void *, int> shared_limits;

size_t shared_limit(const void *kernel)
{
    const std::lock_guard guard(limits_lock);
    return shared_limits.try_emplace(kernel, 48 << 10).first->second;
}

// Registers and static shared memory may allow fewer on a GPU.
int blocks_per_multiprocessor(uint64_t threads, size_t shared_bytes)
{
    return int(std::min({size_t(32), 64 / ((threads + LANES - 1) / LANES),
                         (MOST_SHARED_BYTES + 1024) / (shared_bytes + 1024)}));
}

// The first number of the attribute's value, or 0 without it.
unsigned value_of(const cudaLaunchConfig_t &config, cudaLaunchAttributeID id)
{
    for (unsigned i = 0; i < config.numAttrs; i++)
        if (config.attrs[i].id == id)
            return config.attrs[i].val.clusterDim.x;
    return 0;
}

cudaError_t refuse(const cudaLaunchConfig_t &config, cudaError_t error, const char *why)
{
    const dim3 b = config.gridDim, t = config.blockDim;
    fprintf(stderr, "emulator: %s: (%u, %u, %u) blocks of (%u, %u, %u) threads and %zu bytes\n",
            why, b.x, b.y, b.z, t.x, t.y, t.z, config.dynamicSmemBytes);
    return fail(error);
}

// For test_coverage.py.
void log_first_run(const void *kernel)
{
    static std::set<const void *> seen;
    static const char *const name = getenv("EMULATOR_LOG");
    if (!name || !seen.insert(kernel).second)
        return;
    FILE *log = fopen(name, "a");
    if (!log || fprintf(log, "%p %s\n", kernel, program_invocation_name) < 0 || fclose(log) != 0)
        fault("cannot write to EMULATOR_LOG, '%s'", name);
}

} // namespace

cudaError_t emulator::launch(const cudaLaunchConfig_t &config, const void *kernel,
                             void (*run)(const void *call), const void *call, size_t bytes)
{
    static std::once_flag watched;
    std::call_once(watched, watch_kernels);
    const dim3 blocks = config.gridDim, threads = config.blockDim;
    const bool together = value_of(config, cudaLaunchAttributeCooperative),
               early = value_of(config, cudaLaunchAttributeProgrammaticStreamSerialization);
    const unsigned cluster = value_of(config, cudaLaunchAttributeClusterDimension);
    if (!volume(blocks) || cluster > LARGEST_CLUSTER || blocks.x > INT32_MAX ||
        std::max(blocks.y, blocks.z) > 65535 || !volume(threads) || volume(threads) > 1024 ||
        threads.z > 64)
        return refuse(config, cudaErrorInvalidConfiguration, "a size is out of range");
    if (config.dynamicSmemBytes > shared_limit(kernel))
        return refuse(config, cudaErrorInvalidValue, "too much shared memory");
    CUgreenCtx green = green_context_of(config.stream);
    const uint64_t room = uint64_t(green ? green->multiprocessors : multiprocessors()) *
                          blocks_per_multiprocessor(volume(threads), config.dynamicSmemBytes);
    if (together && volume(blocks) > room)
        return refuse(config, cudaErrorCooperativeLaunchTooLarge, "the blocks cannot run at once");

    const char *first = static_cast<const char *>(call);
    return enqueue(config.stream, [=, copy = std::vector(first, first + bytes)] {
        log_first_run(kernel);
        grid.inputs_awaited = false;
        grid.cluster = cluster;
        run_grid(config, together, kernel, [&] { run(copy.data()); });
        if (early && !grid.inputs_awaited) {
            grid.kernel = kernel;
            fault("a kernel that starts early has not called await_inputs()");
        }
    });
}

cudaError_t cudaFuncSetAttribute(const void *func, cudaFuncAttribute attr, int value)
{
    if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return cudaSuccess;
    if (value < 0 || value > MOST_SHARED_BYTES)
        return fail(cudaErrorInvalidValue);
    const std::lock_guard guard(limits_lock);
    shared_limits[func] = value;
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize, unsigned)
{
    *numBlocks = blocks_per_multiprocessor(blockSize, dynamicSMemSize);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                          int blockSize, size_t dynamicSMemSize)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, func, blockSize,
                                                                  dynamicSMemSize, 0);
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int *clusterSize, const void *,
                                                 const cudaLaunchConfig_t *)
{
    *clusterSize = LARGEST_CLUSTER;
    return cudaSuccess;
}
