#pragma once

#include "cuda/scalar.cuh"

// Of the warp, all of whose lanes must call it.
__device__ inline uint64_t largest_key(uint64_t key)
{
    const unsigned high = warp_max(unsigned(key >> 32));
    return uint64_t(high) << 32 | warp_max(key >> 32 == high ? unsigned(key) : 0);
}
