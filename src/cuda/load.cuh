// Loads of a matrix that a kernel reads once.
//
// A solver reads the same matrix again and again. If it is larger than L2, ordinary loads evict
// every line before its next use. Marking most loads evict-first leaves the others cached.
#pragma once

#include <string.h>

#include "cuda/launch.cuh"
#include "tuning.h"

template <class A, int N>
struct alignas(sizeof(A) * N) Packet {
    A element[N];
};

// The part of `bytes` that should stay in L2, as a fraction of 2^32. Beside a stream of
// several times its size, L2 keeps nothing, and trying costs 1 to 2%.
inline uint32_t keep_fraction(const mb_device *device, double bytes)
{
    const double room = 0.01 * mb_tuned(MB_KEEP_PERCENT, device->arch) * device->l2_bytes;
    if (bytes > 2.5 * device->l2_bytes)
        return 0;
    return room >= bytes ? UINT32_MAX : uint32_t(room / bytes * UINT32_MAX);
}

struct CachePolicy {
    uint64_t bits = 0;

    // Steps of the golden ratio spread the kept pieces evenly, so that DRAM is never idle.
    __device__ CachePolicy([[maybe_unused]] uint32_t piece, [[maybe_unused]] uint32_t fraction)
    {
#if __CUDA_ARCH__ >= 800
        uint64_t keep, stream;
        asm("createpolicy.fractional.L2::evict_normal.b64 %0, 1.0;" : "=l"(keep));
        asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(stream));
        bits = piece * 0x9e3779b9U <= fraction ? keep : stream;
#endif
    }
};

// Not the read-only path (ld.global.nc): the compiler may move that above await_inputs().
template <int N, class A>
__device__ inline Packet<A, N> load_packet(const A *address, [[maybe_unused]] CachePolicy policy)
{
#if __CUDA_ARCH__ >= 800
    Packet<A, N> packet;
    uint32_t w[4];
    if constexpr (sizeof packet == 16)
        asm volatile("ld.global.L1::no_allocate.L2::cache_hint.v4.b32 {%0, %1, %2, %3}, [%4], %5;"
                     : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3])
                     : "l"(address), "l"(policy.bits));
    else if constexpr (sizeof packet == 8)
        asm volatile("ld.global.L2::cache_hint.v2.b32 {%0, %1}, [%2], %3;"
                     : "=r"(w[0]), "=r"(w[1])
                     : "l"(address), "l"(policy.bits));
    else
        asm volatile("ld.global.L2::cache_hint.b32 %0, [%1], %2;"
                     : "=r"(w[0])
                     : "l"(address), "l"(policy.bits));
    memcpy(&packet, w, sizeof packet);
    return packet;
#else
    return *reinterpret_cast<const Packet<A, N> *>(address);
#endif
}

// Safe before await_inputs(): L2 is where a kernel that is still running would write, too.
__device__ inline void prefetch_to_l2([[maybe_unused]] const void *address)
{
#if __CUDA_ARCH__ >= 900
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

// Starts copying one element to shared memory, or a zero if it does not exist. Before sm_80 the
// copy is done at once.
template <class T>
__device__ inline void copy_async(T *to, const T *from, bool exists)
{
#if __CUDA_ARCH__ >= 800
    const auto place = unsigned(__cvta_generic_to_shared(to));
    const int bytes = exists ? sizeof(T) : 0;
    if constexpr (sizeof(T) == 16)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(place), "l"(from),
                     "r"(bytes)
                     : "memory");
    else
        asm volatile("cp.async.ca.shared.global [%0], [%1], %3, %2;" ::"r"(place), "l"(from),
                     "r"(bytes), "n"(sizeof(T))
                     : "memory");
#else
    *to = exists ? *from : T{};
#endif
}

// Closes a group of the thread's copies.
__device__ inline void commit_copies()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits for all the thread's groups but the last PENDING.
template <int PENDING>
__device__ inline void await_copies()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
#endif
}
