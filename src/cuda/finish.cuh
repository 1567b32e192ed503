// Pieces of the kernels that add up partial sums in a fixed order. A block has 32 results, and a
// warp for each slice of their terms.
#pragma once

#include "cuda/scalar.cuh"

inline Grid finish_grid(int64_t results, int slices)
{
    return {unsigned(mb_ceildiv(results, WARP)), dim3(WARP, slices)};
}

// Enough slices that each has one batch of loads.
constexpr int FINISH_BATCH = 8;

inline int slices_for(int64_t terms)
{
    return int(mb_min(mb_ceildiv(terms, FINISH_BATCH), WARP));
}

// One slice's share of the sum of term(k) for k from first to last.
template <class Term>
__device__ inline auto add_terms(int first, int last, int slice, int slices, Term term)
{
    using T = decltype(term(0));
    T sum = {};
    for (int k = first + slice; k <= last; k += FINISH_BATCH * slices) {
        T terms[FINISH_BATCH];
#pragma unroll
        for (int b = 0; b < FINISH_BATCH; b++)
            terms[b] = k + b * slices <= last ? term(k + b * slices) : T{};
#pragma unroll
        for (const T &t : terms)
            sum = sum + t;
    }
    return sum;
}

// Returns, in slice 0, the sum of all slices' shares.
template <class T>
__device__ inline T add_slices(T share)
{
    __shared__ T shares[WARP][WARP];
    shares[threadIdx.y][threadIdx.x] = share;
    __syncthreads();
    if (threadIdx.y == 0)
        for (int slice = 1; slice < int(blockDim.y); slice++)
            share = share + shares[slice][threadIdx.x];
    return share;
}
