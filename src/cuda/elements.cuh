// Kernels that treat each element of a matrix, or of a stack of them, on its own.
#pragma once

#include "cuda/launch.cuh"
#include "stack.h"

// Neighbouring threads take neighbouring rows, so the accesses coalesce. A block that has threads
// to spare takes several columns, and then several members.
template <class View>
Grid element_grid(const View &A)
{
    const auto covering = [](int64_t length, unsigned most) {
        unsigned threads = 1;
        while (threads < length && threads < most)
            threads *= 2;
        return threads;
    };
    const unsigned x = covering(A.m, 256), y = covering(A.n, 256 / x),
                   z = covering(A.stack.count, unsigned(mb_min(64, 256 / x / y)));
    const auto blocks = [](int64_t length, unsigned threads) {
        return unsigned(mb_min(mb_ceildiv(length, threads), 1 << 12));
    };
    return {dim3(blocks(A.m, x), blocks(A.n, y), blocks(A.stack.count, z)), dim3(x, y, z)};
}

// Calls visit(i, j, k) for this thread's elements (i, j) in a triangle, or all, of member k.
template <class View, class Visit>
__device__ void each_element(magma_uplo_t uplo, const View &A, Visit visit)
{
    for (int64_t k = blockIdx.z * blockDim.z + threadIdx.z; k < A.stack.count;
         k += int64_t(gridDim.z) * blockDim.z)
        for (int64_t j = blockIdx.y * blockDim.y + threadIdx.y; j < A.n;
             j += int64_t(gridDim.y) * blockDim.y)
            for (int64_t i = mb_rows_begin(uplo, A.m, j) + grid_thread();
                 i < mb_rows_end(uplo, A.m, j); i += grid_threads())
                visit(i, j, k);
}
