// Kernels that treat each element of a matrix, or of a stack of them, on its own.
#pragma once

#include "cuda/launch.cuh"
#include "stack.h"

// Neighbouring threads take neighbouring rows, so the accesses coalesce. A block that has threads
// to spare takes several columns, and then several members. A kernel that reads across the rows
// takes fewer of them in a block, so that the cache gathers its loads.
template <class View>
Grid element_grid(const View &A, bool reads_across = false)
{
    constexpr int64_t THREADS = 384, MANY_BLOCKS = 8192, TURNS = 4;
    // A short side is cut evenly, which leaves few threads idle.
    const auto share = [](int64_t length, int64_t most) {
        const int64_t some = mb_max(length, 1);
        return unsigned(some > 8 * most ? most : mb_ceildiv(some, mb_ceildiv(some, most)));
    };
    const unsigned x = share(A.m, reads_across ? 16 : 256), y = share(A.n, THREADS / x),
                   z = share(A.stack.count, mb_min(64, THREADS / x / y));
    int64_t down = mb_ceildiv(A.m, x), across = mb_ceildiv(A.n, y),
            deep = mb_ceildiv(A.stack.count, z);
    // Starting a thread takes longer than moving an element.
    if (int64_t &longer = deep >= across ? deep : across; down * across * deep > MANY_BLOCKS)
        longer = mb_ceildiv(longer, TURNS);
    const auto limited = [](int64_t blocks) { return unsigned(mb_min(blocks, 1 << 12)); };
    return {dim3(limited(down), limited(across), limited(deep)), dim3(x, y, z)};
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
