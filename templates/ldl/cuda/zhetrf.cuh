// What hetrf's kernels share. All lanes of a warp must call the reductions.
// @precisions normal z -> s d c
#pragma once

#include "cuda/scalar.cuh"
#include "ldl/cuda/zhetrf.h"
#include "ldl/zldl_pivot.h"

namespace
{

using T = magmaDoubleComplex;

// Of the warp.
__device__ inline uint64_t largest_key(uint64_t key)
{
    const unsigned high = warp_max(unsigned(key >> 32));
    return uint64_t(high) << 32 | warp_max(key >> 32 == high ? unsigned(key) : 0);
}

__device__ inline mb_zheadroom_sizes joined_sizes(int lanes, mb_zheadroom_sizes sizes)
{
    return {combine_lanes<true>(lanes, sizes.largest, Larger{}),
            combine_lanes<true>(lanes, sizes.least, Smaller{})};
}

} // namespace
