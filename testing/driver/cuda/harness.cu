#include "driver/harness.h"

#include <atomic>
#include <chrono>
#include <thread>

#include "cuda/launch.cuh"
#include "driver/cuda/errors.h"

namespace
{

// An ordinary launch, as cuBLAS or a user's kernel would have, unlike the library's early ones.
template <class... Parameters, class... Arguments>
void run(void (*kernel)(Parameters...), Grid grid, magma_queue_t queue,
         const Arguments &...arguments)
{
    const cudaLaunchConfig_t config = {grid.blocks,   grid.threads, grid.shared_bytes,
                                       queue->stream, nullptr,      0};
    REQUIRE_CUDA(cudaLaunchKernelEx(&config, kernel, arguments...));
}

// After a kernel's fault every allocation fails. That must not pass for a lack of room.
void *allocate(size_t bytes)
{
    void *memory = nullptr;
    const cudaError_t error = cudaMalloc(&memory, bytes ? bytes : 1);
    return cuda_had_room(error) ? memory : nullptr;
}

// The card goes on clearing freed memory after cudaFree has returned. That would take bandwidth
// from whichever contestant is timed next, so start_timer waits it out.
std::atomic<size_t> bytes_freed;

void release(void *memory, size_t bytes)
{
    REQUIRE_CUDA(cudaFree(memory));
    bytes_freed += bytes;
}

void await_clearing()
{
    constexpr size_t BYTES_PER_MILLISECOND = 100 << 20;
    if (const size_t milliseconds = bytes_freed.exchange(0) / BYTES_PER_MILLISECOND)
        std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

__global__ void fill_kernel(pattern p, void *memory)
{
    for (int64_t cell = grid_thread(); cell < p.cells; cell += grid_threads())
        cells_fill(&p, memory, cell, cell + 1);
}

void fill(const pattern *p, void *memory, magma_queue_t queue)
{
    run(fill_kernel, flat_grid(p->cells + 1), queue, *p, memory);
}

__global__ void verify_kernel(pattern p, const void *memory, bool *any)
{
    for (int64_t cell = grid_thread(); cell < p.cells; cell += grid_threads())
        if (cells_violated(&p, memory, cell, cell + 1))
            *any = true;
}

bool violated(int count, const pattern *patterns, void *const *memories, magma_queue_t queue)
{
    thread_local bool *any = nullptr;
    if (!any)
        REQUIRE_CUDA(cudaMallocHost(&any, sizeof *any));
    *any = false;
    for (int i = 0; i < count; i++)
        run(verify_kernel, flat_grid(patterns[i].cells + 1), queue, patterns[i], memories[i], any);
    REQUIRE_CUDA(cudaStreamSynchronize(queue->stream));
    return *any;
}

__global__ void poison_kernel(int words)
{
    volatile uint32_t *shared = dynamic_shared<uint32_t>();
    for (int i = int(threadIdx.x); i < words; i += int(blockDim.x))
        shared[i] = UINT32_MAX;
}

void poison(magma_queue_t queue)
{
    const mb_device *device = mb_cuda_device(queue->device);
    const int bytes = device->shared_bytes;
    cudaFuncSetAttribute(reinterpret_cast<const void *>(poison_kernel),
                         cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    run(poison_kernel, {unsigned(device->multiprocessors), 1024, size_t(bytes)}, queue, bytes / 4);
    if (queue->scratch)
        REQUIRE_CUDA(cudaMemsetAsync(queue->scratch, 0xff, queue->scratch_bytes, queue->stream));
}

constexpr int READ_THREADS = 256, READ_LOADS = 8;

// The store never happens, but the compiler cannot know that.
__global__ void read_kernel(const uint4 *packets, int64_t count, uint32_t *never)
{
    const int64_t first = int64_t(blockIdx.x) * READ_THREADS * READ_LOADS + threadIdx.x;
    uint32_t all = 0;
#pragma unroll
    for (int64_t k = 0; k < READ_LOADS; k++) {
        const uint4 packet = packets[mb_min(first + k * READ_THREADS, count - 1)];
        all ^= packet.x ^ packet.y ^ packet.z ^ packet.w;
    }
    if (all == 1 && never)
        *never = all;
}

void read_all(const void *memory, size_t bytes, magma_queue_t queue)
{
    const auto count = int64_t(bytes / sizeof(uint4));
    if (count > 0)
        run(read_kernel,
            {unsigned(mb_ceildiv(count, int64_t(READ_THREADS) * READ_LOADS)), READ_THREADS}, queue,
            static_cast<const uint4 *>(memory), count, nullptr);
}

void copy(const void *from, void *to, size_t bytes, magma_queue_t queue)
{
    REQUIRE_CUDA(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, queue->stream));
}

void flush(magma_queue_t queue)
{
    const size_t bytes = 4 * size_t(mb_cuda_device(queue->device)->l2_bytes);
    static void *other_data = nullptr;
    if (!other_data) {
        REQUIRE_CUDA(cudaMalloc(&other_data, bytes));
        REQUIRE_CUDA(cudaMemsetAsync(other_data, 0x5a, bytes, queue->stream));
    }
    read_all(other_data, bytes, queue);
}

cudaEvent_t started, stopped;

void start_timer(magma_queue_t queue)
{
    if (!started) {
        REQUIRE_CUDA(cudaEventCreate(&started));
        REQUIRE_CUDA(cudaEventCreate(&stopped));
    }
    await_clearing();
    REQUIRE_CUDA(cudaEventRecord(started, queue->stream));
}

double stop_timer(magma_queue_t queue)
{
    float milliseconds = 0;
    REQUIRE_CUDA(cudaEventRecord(stopped, queue->stream));
    REQUIRE_CUDA(cudaEventSynchronize(stopped));
    REQUIRE_CUDA(cudaEventElapsedTime(&milliseconds, started, stopped));
    return 1e-3 * milliseconds;
}

} // namespace

const harness cuda_harness = {allocate, release, fill,  violated,    poison,
                              read_all, copy,    flush, start_timer, stop_timer};
