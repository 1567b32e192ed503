// The runtime's questions about the device, and its errors.
#include "emulation/device.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "emulation/contexts.h"
#include "emulation/faults.h"

namespace
{

thread_local cudaError_t last_error;

cudaError_t check_device(int device)
{
    return device == 0 ? cudaSuccess : emulator::fail(cudaErrorInvalidDevice);
}

} // namespace

namespace emulator
{

int setting(const char *name, int usual, int least, int most)
{
    const char *text = getenv(name);
    if (!text || !*text)
        return usual;
    char *end = nullptr;
    const long value = strtol(text, &end, 10);
    if (*end || value < least || value > most)
        fault("%s must be a number from %d to %d, but is '%s'", name, least, most, text);
    return int(value);
}

int multiprocessors()
{
    static const int count = setting("EMULATOR_MULTIPROCESSORS", 3, 1, 256);
    return count;
}

bool has_pools()
{
    static const bool has = setting("EMULATOR_POOLS", 1, 0, 1);
    return has;
}

cudaError_t fail(cudaError_t error)
{
    return last_error = error;
}

} // namespace emulator

using namespace emulator;

cudaError_t cudaGetLastError()
{
    return std::exchange(last_error, cudaSuccess);
}

const char *cudaGetErrorString(cudaError_t error)
{
    thread_local char text[32];
    snprintf(text, sizeof text, "CUDA error %d", error);
    return text;
}

cudaError_t cudaRuntimeGetVersion(int *runtimeVersion)
{
    *runtimeVersion = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *driverVersion)
{
    return cudaRuntimeGetVersion(driverVersion);
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device)
{
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    current_green_context = nullptr;
    return check_device(device);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *prop, int device)
{
    *prop = {.name = "emulator", .totalGlobalMem = MEMORY_BYTES};
    return check_device(device);
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attr, int device)
{
    const std::pair<cudaDeviceAttr, int> attributes[] = {
        {cudaDevAttrComputeCapabilityMajor, setting("EMULATOR_GENERATION", 9, 1, 9)},
        {cudaDevAttrComputeCapabilityMinor, 0},
        {cudaDevAttrMultiProcessorCount, multiprocessors()},
        {cudaDevAttrMemoryPoolsSupported, has_pools()},
        {cudaDevAttrL2CacheSize, 1 << 20},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, MOST_SHARED_BYTES},
        {cudaDevAttrSingleToDoublePrecisionPerfRatio, 2},
    };
    for (const auto &[known, answer] : attributes)
        if (known == attr) {
            *value = answer;
            return check_device(device);
        }
    fault("add device attribute %d to %s", attr, __FILE__);
}
