// Products in s and c on the FP16 tensor cores, with the accuracy of float.
//
// In each step, a line is scaled by a power of two. Each element is then *split* into a high and a
// low half-precision number. The tensor cores sum high x low, low x high and high x high. Since
// they truncate, their sum goes into an ordinary float after each step.
//
// A term then has an error of about one unit. That is less than float's own error in a sum of many
// terms of like size, but more than in a sum of few. And elements far below their line's largest
// lose digits. So a step is left to plain float unless enough of its terms are large, and its
// elements are finite and of moderate size. That is decided on the device, for each tile of C. A
// call that `is_normwise` leaves out no step.
//
// A complex product is a real one. A's rows have real and imaginary parts in turn, and each column
// of B becomes two lines, for the two parts of the result.
// @precisions only z -> s c
#pragma once

#include "blas/cuda/zpacked.cuh"

// One step of a tile's lines, as the tensor cores read it.
struct mb_zsplit_step {
    uint4 high[128][8], low[128][8];
    float scales[128];
};

// What decides whether the tensor cores get that step.
struct alignas(8) mb_zsplit_summary {
    int large;      // the fewest large terms in any line
    float exponent; // the mean of those of the lines' largest elements, or NaN if all are zero
};

struct mb_zsplit_product : mb_zpacked_tiling {
    // For each member, the steps of each row of tiles, and then of each column.
    mb_zsplit_step *split;
    mb_zsplit_summary *summaries;
    // The counts[1] tiles that lack steps, with a bit for each of those.
    uint2 *lacking;
    bool is_normwise;

    __device__ int64_t first_step(bool of_b, int member, int tile) const
    {
        return (int64_t(member) * (down + across) + (of_b ? down : 0) + tile) * steps;
    }
};

// The kernels before and after that for the tensor cores.
MAGMA_EXTERN void mb_zsplit_factors(mb_call *call, const mb_zsplit_product *p);
MAGMA_EXTERN void mb_zsplit_add_rest(mb_call *call, const mb_zsplit_product *p);

namespace
{
using Product = mb_zsplit_product;
} // namespace
