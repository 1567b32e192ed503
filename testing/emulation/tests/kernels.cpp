// Small kernels that try the emulator itself. `kernels NAME` runs one: test_emulator.py says which
// must pass, and what each of the others must be told.
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <map>
#include <string>

#include "emulation/cuda/ptx.cuh"

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (printf("wrong at line %d\n", __LINE__), abort()))

namespace
{

constexpr unsigned ALL = ~0U;
constexpr int WORDS = 64, DYNAMIC_BYTES = 256;

__global__ void shuffles(int *)
{
    const int lane = int(threadIdx.x) % 32;
    CHECK(__shfl_sync(ALL, lane + 0.5, 35) == 3.5);
    CHECK(__shfl_sync(ALL, -lane, 1, 8) == -(lane / 8 * 8 + 1));
    CHECK(__shfl_xor_sync(ALL, float(lane), 5) == float(lane ^ 5));
    CHECK(__shfl_xor_sync(ALL, lane, 8, 8) == (lane & ~8));
    CHECK(__shfl_up_sync(ALL, lane, 2, 16) == (lane % 16 < 2 ? lane : lane - 2));
    CHECK(__shfl_down_sync(ALL, int64_t(lane), 3) == (lane > 28 ? lane : lane + 3));
    const unsigned half = lane < 16 ? 0xffff : 0xffff0000;
    CHECK(__reduce_add_sync(half, lane) == (lane < 16 ? 120 : 376));
    CHECK(__reduce_min_sync(ALL, 3 - lane) == -28);
    CHECK(__reduce_max_sync(ALL, unsigned(lane - 1)) == ALL);
    CHECK(__ballot_sync(ALL, lane % 2) == 0xaaaaaaaa);
    CHECK(__any_sync(ALL, lane == 9) && !__all_sync(ALL, lane != 9) && __all_sync(ALL, 2));
    CHECK(__popc(ALL) == 32 && __clz(0) == 32 && __clz(1) == 31 && __ffs(8) == 4);
    if (lane < 30)
        CHECK(isnan(__shfl_down_sync(ALL, 1.0, 1)) == (lane == 29));
}

__global__ void barriers(int *)
{
    const int thread = int(threadIdx.x);
    CHECK(__syncthreads_count(thread % 4 == 0) == 16);
    CHECK(__syncthreads_or(thread == 40) && !__syncthreads_or(false));
    CHECK(!__syncthreads_and(thread != 40) && __syncthreads_and(thread + 1));
    if (thread < 50)
        CHECK(__syncthreads_count(true) == 50);
}

__global__ void poison(int *memory)
{
    __shared__ double fixed[64];
    double *dynamic = dynamic_shared<double>() + threadIdx.x % 32;
    CHECK(isnan(fixed[threadIdx.x]) && isnan(*dynamic) && memory[WORDS - 1] == -1);
    __syncthreads();
    fixed[threadIdx.x] = *dynamic = 0;
}

__global__ void late_copies(int *memory)
{
    int *own = dynamic_shared<int>() + threadIdx.x % 32 * 2;
    if (threadIdx.x >= 32)
        return;
    own[0] = own[1] = 5;
    copy_async(own, memory, true);
    commit_copies();
    copy_async(own + 1, memory + WORDS, false);
    commit_copies();
    CHECK(own[0] == -1 && own[1] == -1);
    await_copies<1>();
    CHECK(own[0] == 0 && own[1] == -1);
    await_copies<0>();
    CHECK(own[1] == 0);
}

// Each block waits for all the others, again and again, and keeps its own shared memory meanwhile.
__global__ void grid_barriers(int *counter)
{
    __shared__ unsigned fixed;
    unsigned *dynamic = dynamic_shared<unsigned>();
    fixed = *dynamic = blockIdx.x;
    for (int round = 1; round <= 5; round++) {
        if (threadIdx.x == 0) {
            atomicAdd(counter, 1);
            while (atomicAdd(counter, 0) < round * int(gridDim.x))
                continue;
        }
        __syncthreads();
        CHECK(fixed == blockIdx.x && *dynamic == blockIdx.x);
    }
}

__global__ void missing_syncwarp(int *)
{
    __shared__ unsigned first[2];
    if (threadIdx.x % 32 == 0)
        first[threadIdx.x / 32] = 1;
    CHECK(first[threadIdx.x / 32] == 1);
}

__global__ void two_barriers(int *)
{
    if (threadIdx.x < 32)
        __syncthreads();
    else
        __syncthreads();
}

__global__ void lost_lane(int *)
{
    if (threadIdx.x != 7)
        __syncwarp();
    __syncthreads();
}

__global__ void past_global(int *memory)
{
    memory[threadIdx.x + 1] = 0;
}

__global__ void past_static(int *)
{
    __shared__ int fixed[64];
    int *volatile shifted = fixed + 1;
    shifted[threadIdx.x] = 0;
}

__global__ void past_dynamic(int *)
{
    dynamic_shared<int>()[threadIdx.x + 1] = 0;
}

__global__ void misaligned(int *memory)
{
    memory[0] = load_once(reinterpret_cast<const int4 *>(memory + 1), 0).x;
}

int *memory;

cudaError_t run(void (*kernel)(int *), dim3 blocks = 20, dim3 threads = 64,
                size_t bytes = DYNAMIC_BYTES, cudaLaunchAttributeID id = cudaLaunchAttributeIgnore)
{
    cudaLaunchAttribute attribute = {};
    attribute.id = id;
    attribute.val.cooperative = 1;
    const cudaLaunchConfig_t config = {blocks, threads, bytes, nullptr, &attribute, 1};
    return cudaLaunchKernelEx(&config, kernel, memory);
}

void limits()
{
    constexpr auto TOGETHER = cudaLaunchAttributeCooperative;
    const void *kernel = reinterpret_cast<const void *>(shuffles);
    int count = 0;
    cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
    CHECK(run(shuffles, 0) == cudaErrorInvalidConfiguration);
    CHECK(run(shuffles, dim3(1, 65536)) == cudaErrorInvalidConfiguration);
    CHECK(run(shuffles, 1, 1025) == cudaErrorInvalidConfiguration);
    CHECK(run(shuffles, 1, 32, 49 << 10) == cudaErrorInvalidValue);
    CHECK(run(shuffles, 2 * count, 1024, 0, TOGETHER) == cudaSuccess);
    CHECK(run(shuffles, 2 * count + 1, 1024, 0, TOGETHER) == cudaErrorCooperativeLaunchTooLarge);
    CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 228 << 10));
    CHECK(!cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 << 10));
    CHECK(run(shuffles, count, 32, 227 << 10, TOGETHER) == cudaSuccess);
    CHECK(run(shuffles, count + 1, 32, 227 << 10, TOGETHER) == cudaErrorCooperativeLaunchTooLarge);
}

void short_blas_operand()
{
    cublasHandle_t handle = nullptr;
    const float two = 2;
    cublasCreate(&handle);
    cublasSscal_64(handle, WORDS + 1, &two, reinterpret_cast<float *>(memory), 1);
}

} // namespace

#define KERNEL(name)                                                                               \
    {                                                                                              \
#name, [] { CHECK(!run(name)); }                                                           \
    }

int main(int, char **argv)
{
    const std::map<std::string, void (*)()> cases = {
        KERNEL(shuffles),
        KERNEL(barriers),
        KERNEL(poison),
        KERNEL(late_copies),
        KERNEL(grid_barriers),
        KERNEL(missing_syncwarp),
        KERNEL(two_barriers),
        KERNEL(lost_lane),
        KERNEL(past_global),
        KERNEL(past_static),
        KERNEL(past_dynamic),
        KERNEL(misaligned),
        {"together", [] { CHECK(!run(grid_barriers, 7, 64, 4, cudaLaunchAttributeCooperative)); }},
        {"early",
         [] { run(barriers, 1, 64, 0, cudaLaunchAttributeProgrammaticStreamSerialization); }},
        {"host_access", [] { memory[1] = 1; }},
        {"limits", limits},
        {"short_blas_operand", short_blas_operand},
    };
    CHECK(!cudaMalloc(&memory, WORDS * sizeof(int)) && !cudaMemsetAsync(memory, 0, sizeof(int)));
    setvbuf(stdout, nullptr, _IONBF, 0);
    cases.at(argv[1])();
}
