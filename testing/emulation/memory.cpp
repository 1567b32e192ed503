// Allocations and copies.
#include "emulation/memory.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "emulation/device.h"
#include "emulation/faults.h"
#include "emulation/streams.h"

using namespace emulator;

// Null in a program without ASan.
extern "C" __attribute__((weak)) void __asan_poison_memory_region(const volatile void *, size_t);
extern "C" __attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *, size_t);

namespace
{

struct Allocation {
    size_t bytes;
    bool on_host;
};

std::recursive_mutex device_lock;
// Never destroyed, so that what a program keeps to its end is no leak.
auto &allocations = *new std::map<const void *, Allocation>;
size_t used_bytes;
// Freed, but of no use to cudaMalloc until the pool is trimmed.
size_t pooled_bytes;

void each_device_allocation(void (*visit)(const volatile void *, size_t))
{
    for (const auto &[first, allocation] : allocations)
        if (visit && !allocation.on_host)
            visit(first, allocation.bytes);
}

cudaError_t allocate(void **pointer, size_t bytes, bool on_host)
{
    const std::lock_guard guard(device_lock);
    *pointer = nullptr;
    if (bytes == 0)
        return cudaSuccess;
    if (bytes > MEMORY_BYTES - used_bytes - pooled_bytes ||
        posix_memalign(pointer, 256, bytes) != 0)
        return fail(cudaErrorMemoryAllocation);
    memset(*pointer, POISON, bytes);
    allocations[*pointer] = {.bytes = bytes, .on_host = on_host};
    used_bytes += bytes;
    if (__asan_poison_memory_region && !on_host)
        __asan_poison_memory_region(*pointer, bytes);
    return cudaSuccess;
}

cudaError_t release(void *pointer, bool on_host)
{
    const std::lock_guard guard(device_lock);
    const auto found = allocations.find(pointer);
    if (found == allocations.end() || found->second.on_host != on_host)
        return pointer ? fail(cudaErrorInvalidValue) : cudaSuccess;
    used_bytes -= found->second.bytes;
    allocations.erase(found);
    free(pointer);
    return cudaSuccess;
}

} // namespace

void emulator::on_device(const std::function<void()> &work)
{
    const std::lock_guard guard(device_lock);
    each_device_allocation(__asan_unpoison_memory_region);
    work();
    each_device_allocation(__asan_poison_memory_region);
}

void emulator::require_on_device(const char *name, const void *first, size_t bytes)
{
    const std::lock_guard guard(device_lock);
    auto found = allocations.upper_bound(first);
    if (bytes && (found-- == allocations.begin() ||
                  uintptr_t(first) + bytes > uintptr_t(found->first) + found->second.bytes))
        fault("the %zu bytes of %s at %p are not within one device allocation", bytes, name, first);
}

cudaError_t cudaMalloc(void **devPtr, size_t size)
{
    const cudaError_t error = unsafe_call();
    return error ? error : allocate(devPtr, size, false);
}

cudaError_t cudaFree(void *devPtr)
{
    const cudaError_t error = unsafe_call();
    return error ? error : release(devPtr, false);
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned)
{
    const cudaError_t error = unsafe_call();
    return error ? error : allocate(pHost, size, true);
}

cudaError_t cudaMallocHost(void **ptr, size_t size)
{
    return cudaHostAlloc(ptr, size, 0);
}

cudaError_t cudaFreeHost(void *ptr)
{
    const cudaError_t error = unsafe_call();
    return error ? error : release(ptr, true);
}

cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned)
{
    const cudaError_t error = unsafe_call();
    const std::lock_guard guard(device_lock);
    if (!error)
        allocations[ptr] = {.bytes = size, .on_host = true};
    return error;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *ptr)
{
    const std::lock_guard guard(device_lock);
    *attributes = {};
    auto found = allocations.upper_bound(ptr);
    if (found == allocations.begin())
        return cudaSuccess;
    --found;
    if (uintptr_t(ptr) - uintptr_t(found->first) < found->second.bytes)
        attributes->type = found->second.on_host ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total)
{
    const std::lock_guard guard(device_lock);
    *free = MEMORY_BYTES - used_bytes - pooled_bytes;
    *total = MEMORY_BYTES;
    return cudaSuccess;
}

// A pool only counts what it keeps, so that ASan sees each use after a free.
struct CUmemPoolHandle_st {
};

cudaError_t cudaMemPoolCreate(cudaMemPool_t *memPool, const cudaMemPoolProps *)
{
    static CUmemPoolHandle_st pool;
    if (!has_pools())
        return fail(cudaErrorNotSupported);
    *memPool = &pool;
    return unsafe_call();
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void *)
{
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t)
{
    const std::lock_guard guard(device_lock);
    pooled_bytes = 0;
    return unsafe_call();
}

cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t, cudaStream_t stream)
{
    if (const cudaError_t error = unsafe_call(stream))
        return error;
    const std::lock_guard guard(device_lock);
    pooled_bytes -= std::min(pooled_bytes, size);
    return allocate(ptr, size, false);
}

// The memory goes with the last copy of this work: at once, or with the graphs that hold it.
cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t hStream)
{
    if (const cudaError_t error = unsafe_call(hStream))
        return error;
    const auto release_or_fault = [](void *pointer) {
        const std::lock_guard guard(device_lock);
        const size_t used_before = used_bytes;
        if (release(pointer, false) != cudaSuccess)
            fault("cudaFreeAsync got %p, which is no device allocation", pointer);
        pooled_bytes += used_before - used_bytes;
    };
    return enqueue(hStream, [owner = std::shared_ptr<void>(devPtr, release_or_fault)] {});
}

cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch,
                              size_t width, size_t height, cudaMemcpyKind, cudaStream_t stream)
{
    if (width > dpitch || width > spitch)
        return fail(cudaErrorInvalidPitchValue);
    return enqueue(stream, [=] {
        for (size_t row = 0; row < height; row++)
            memcpy(static_cast<char *>(dst) + row * dpitch,
                   static_cast<const char *>(src) + row * spitch, width);
    });
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return cudaMemcpy2DAsync(dst, count, src, count, count, 1, kind, stream);
}

cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream)
{
    return enqueue(stream, [=] {
        for (size_t row = 0; row < height; row++) {
            char *first = static_cast<char *>(devPtr) + row * pitch;
            require_on_device("a memset", first, width);
            memset(first, value, width);
        }
    });
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream)
{
    return cudaMemset2DAsync(devPtr, count, value, count, 1, stream);
}
