// As ptx.cuh, for CUDA's mbarrier and the copies that report to it. They work from sm_90 on.
#pragma once

#include <stdint.h>

#include <cuda_runtime.h>

#if __CUDA_ARCH__ >= 900
#define MB_FROM_SM90(...) asm volatile(__VA_ARGS__ : "memory")
#else
#define MB_FROM_SM90(...) __trap()
#endif

// In shared memory. A phase ends when `arrivals` have come, and all bytes that they have announced.
class PhaseBarrier
{
  public:
    // The block or cluster must synchronize before any other use.
    __device__ void open([[maybe_unused]] int arrivals)
    {
        MB_FROM_SM90(
            "mbarrier.init.shared.b64 [%0], %1; fence.mbarrier_init.release.cluster;" ::"r"(
                place(this)),
            "r"(arrivals));
    }

    __device__ void arrive([[maybe_unused]] unsigned bytes = 0)
    {
        MB_FROM_SM90("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(place(this)),
                     "r"(bytes));
    }

    // Each thread that has read what a later copy() replaces calls this before that is reported.
    // Otherwise the report can overtake its loads.
    __device__ static void finish_reading()
    {
        MB_FROM_SM90("fence.proxy.async.shared::cta;" ::);
    }

    // Starts a copy from global to shared memory, of announced bytes. All are multiples of 16.
    __device__ void copy([[maybe_unused]] void *to, [[maybe_unused]] const void *from,
                         [[maybe_unused]] unsigned bytes)
    {
        MB_FROM_SM90(
            "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], "
            "%2, [%3];" ::"r"(place(to)),
            "l"(from), "r"(bytes), "r"(place(this)));
    }

    // If `wanted`, writes to the same place in the cluster's block of that rank, and tells its
    // barrier. Both are in dynamic shared memory.
    __device__ void send([[maybe_unused]] bool wanted, [[maybe_unused]] uint4 *to,
                         [[maybe_unused]] uint4 value, [[maybe_unused]] int rank)
    {
        MB_FROM_SM90("{ .reg .pred p; setp.ne.b32 p, %7, 0; .reg .b32 to, barrier; "
                     "mapa.shared::cluster.u32 to, %0, %2; "
                     "mapa.shared::cluster.u32 barrier, %1, %2; "
                     "@p st.async.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [to], "
                     "{%3, %4, %5, %6}, [barrier]; }" ::"r"(place(to)),
                     "r"(place(this)), "r"(rank), "r"(value.x), "r"(value.y), "r"(value.z),
                     "r"(value.w), "r"(int(wanted)));
    }

    // Waits for the end of this phase. The first is 0, and -1 has ended from the start.
    __device__ void await([[maybe_unused]] int phase)
    {
        // NOLINTNEXTLINE(bugprone-infinite-loop): the instruction sets it
        for (unsigned has_ended = 0; !has_ended;)
            MB_FROM_SM90("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; "
                         "selp.b32 %0, 1, 0, p; }"
                         : "=r"(has_ended)
                         : "r"(place(this)), "r"(phase & 1));
    }

  private:
    [[maybe_unused]] uint64_t state;

#if __CUDA_ARCH__ >= 900
    __device__ static unsigned place(const void *shared)
    {
        return unsigned(__cvta_generic_to_shared(shared));
    }
#endif
};
