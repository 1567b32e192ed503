// A tile of a product's operand in shared memory: ROWS rows, DEPTH columns at a time.
#pragma once

#include "cuda/load.cuh"
#include "cuda/scalar.cuh"

// It keeps the order that it has in global memory, where it may be stored TRANSPOSED. So
// neighbouring threads copy neighbouring elements, and neither they nor a WarpProduct meet bank
// conflicts.
template <class T, int ROWS, int DEPTH, bool TRANSPOSED>
struct SharedTile {
    static constexpr int RUN = TRANSPOSED ? DEPTH : ROWS; // NOLINT(bugprone-branch-clone): square
    static constexpr int LD = RUN + (TRANSPOSED ? 4 : 32 / sizeof(T));
    alignas(16) T elements[ROWS * DEPTH / RUN * LD];

    // From row `top` and column `first` on. An element for which exists(i, l) is false becomes 0.
    // With a PACK, that many move together, so they must be aligned as one, and exist or not as
    // one.
    template <int THREADS, int PACK = 1, class Exists>
    __device__ void request(const T *matrix, int64_t ld, int64_t top, int64_t first, Exists exists)
    {
        using Copy = Packet<T, PACK>;
        constexpr int COPIES = RUN / PACK, RUNS = THREADS / COPIES, LINES = ROWS * DEPTH / RUN;
        const int along = int(threadIdx.x) % COPIES * PACK, across = int(threadIdx.x) / COPIES;
        if (RUNS > LINES && across >= LINES)
            return;
        const T *from =
            matrix + (TRANSPOSED ? first + top * ld : top + first * ld) + along + across * ld;
#pragma unroll
        for (int e = 0; e < LINES; e += RUNS, from += RUNS * ld)
            copy_async(reinterpret_cast<Copy *>(elements + along + (across + e) * LD),
                       reinterpret_cast<const Copy *>(from),
                       TRANSPOSED ? exists(across + e, along) : exists(along, across + e));
    }

    __device__ T operator()(int i, int l) const
    {
        return elements[TRANSPOSED ? l + i * LD : i + l * LD];
    }
};

// Whether every column of a view starts on a boundary of 16 bytes.
template <class View>
bool is_packed(const View &A)
{
    const uintptr_t steps = (A.ld | A.stack.stride) * sizeof *A.data;
    return (reinterpret_cast<uintptr_t>(A.data) | steps) % 16 == 0;
}
