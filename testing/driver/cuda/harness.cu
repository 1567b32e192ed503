#include "driver/harness.h"

#include <chrono>
#include <thread>

#include "cuda/launch.cuh"
#include "driver/report.h"

namespace
{

// An ordinary launch, as cuBLAS or a user's kernel would have, unlike the library's early ones.
template <class... Parameters, class... Arguments>
void run(void (*kernel)(Parameters...), Grid grid, magma_queue_t queue,
         const Arguments &...arguments)
{
    const cudaLaunchConfig_t config = {grid.blocks,   grid.threads, grid.shared_bytes,
                                       queue->stream, nullptr,      0};
    REQUIRE(cudaLaunchKernelEx(&config, kernel, arguments...) == cudaSuccess);
}

void *allocate(size_t bytes)
{
    void *memory = nullptr;
    return mb_cuda_status(cudaMalloc(&memory, bytes ? bytes : 1)) ? nullptr : memory;
}

// The card goes on clearing freed memory after cudaFree has returned. That would take bandwidth
// from whichever contestant is timed next.
void release(void *memory, size_t bytes)
{
    constexpr size_t BYTES_PER_MILLISECOND = 100 << 20;
    REQUIRE(cudaFree(memory) == cudaSuccess);
    std::this_thread::sleep_for(std::chrono::milliseconds(bytes / BYTES_PER_MILLISECOND));
}

__global__ void fill_kernel(pattern p, void *memory)
{
    for (int64_t cell = grid_thread(); cell < p.cells; cell += grid_threads())
        pattern_fill(&p, memory, cell);
}

void fill(const pattern *p, void *memory, magma_queue_t queue)
{
    run(fill_kernel, flat_grid(p->cells + 1), queue, *p, memory);
}

__global__ void verify_kernel(pattern p, const void *memory, bool *any)
{
    for (int64_t cell = grid_thread(); cell < p.cells; cell += grid_threads())
        if (pattern_violated(&p, memory, cell))
            *any = true;
}

bool violated(const pattern *p, const void *memory, magma_queue_t queue)
{
    thread_local bool *any = nullptr;
    if (!any)
        REQUIRE(cudaMallocHost(&any, sizeof *any) == cudaSuccess);
    *any = false;
    run(verify_kernel, flat_grid(p->cells + 1), queue, *p, memory, any);
    REQUIRE(cudaStreamSynchronize(queue->stream) == cudaSuccess);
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
        REQUIRE(cudaMemsetAsync(queue->scratch, 0xff, queue->scratch_bytes, queue->stream) ==
                cudaSuccess);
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
    REQUIRE(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, queue->stream) ==
            cudaSuccess);
}

void flush(magma_queue_t queue)
{
    const size_t bytes = 4 * size_t(mb_cuda_device(queue->device)->l2_bytes);
    static void *other_data = nullptr;
    if (!other_data) {
        REQUIRE(other_data = allocate(bytes));
        REQUIRE(cudaMemsetAsync(other_data, 0x5a, bytes, queue->stream) == cudaSuccess);
    }
    read_all(other_data, bytes, queue);
}

cudaEvent_t started, stopped;

void start_timer(magma_queue_t queue)
{
    if (!started)
        REQUIRE(cudaEventCreate(&started) == cudaSuccess &&
                cudaEventCreate(&stopped) == cudaSuccess);
    REQUIRE(cudaEventRecord(started, queue->stream) == cudaSuccess);
}

double stop_timer(magma_queue_t queue)
{
    float milliseconds = 0;
    REQUIRE(cudaEventRecord(stopped, queue->stream) == cudaSuccess);
    REQUIRE(cudaEventSynchronize(stopped) == cudaSuccess);
    REQUIRE(cudaEventElapsedTime(&milliseconds, started, stopped) == cudaSuccess);
    return 1e-3 * milliseconds;
}

} // namespace

const harness cuda_harness = {allocate, release, fill,  violated,    poison,
                              read_all, copy,    flush, start_timer, stop_timer};
