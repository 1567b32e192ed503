// Loads of a matrix that a kernel reads once.
//
// A solver reads the same matrix again and again. If it is larger than L2, ordinary loads evict
// every line before its next use. Marking most loads evict-first leaves the others cached.
#pragma once

#include "cuda/launch.cuh"
#include "tuning.h"

template <class A, int N>
struct alignas(sizeof(A) * N) Packet {
    A element[N];
};

// The part of `bytes` that should stay in L2, as a fraction of 2^32. If the matrix is several times
// its size, L2 keeps nothing, and trying costs 1 to 2%.
inline uint32_t keep_fraction(const mb_device *device, double bytes)
{
    const double room = 0.01 * mb_tuned(MB_KEEP_PERCENT, device->arch) * device->l2_bytes;
    if (bytes > 2.5 * device->l2_bytes)
        return 0;
    return room >= bytes ? UINT32_MAX : uint32_t(room / bytes * UINT32_MAX);
}

struct CachePolicy {
    uint64_t bits;

    // Steps of the golden ratio spread the kept pieces evenly, so that DRAM is never idle.
    __device__ CachePolicy(uint32_t piece, uint32_t fraction)
    {
        const uint64_t keep = evict_normal_policy(), stream = evict_first_policy();
        bits = piece * 0x9e3779b9U <= fraction ? keep : stream;
    }
};

template <int N, class A>
__device__ inline Packet<A, N> load_packet(const A *address, CachePolicy policy)
{
    return load_once(reinterpret_cast<const Packet<A, N> *>(address), policy.bits);
}
