// What hetrf's kernels share. All lanes of a warp must call the reductions.
// @precisions normal z -> s d c
#pragma once

#include "cuda/largest_key.cuh"
#include "ldl/cuda/zhetrf.h"
#include "ldl/zldl_pivot.h"

namespace
{

using T = magmaDoubleComplex;

__device__ inline int swapped(int place, int from, int to)
{
    return place == from ? to : place == to ? from : place;
}

__device__ inline mb_zheadroom_sizes joined_sizes(int lanes, mb_zheadroom_sizes sizes)
{
    return {combine_lanes<true>(lanes, sizes.largest, Larger{}),
            combine_lanes<true>(lanes, sizes.least, Smaller{})};
}

} // namespace
