// A column of a small matrix in the registers of a few neighbouring lanes, which stride over its
// rows. A reflector comes from shared memory, and applying it needs only a few shuffles.
// @precisions normal z -> s d c
#pragma once

#include "cuda/load.cuh"
#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int FEW_ROWS = 8, MANY_ROWS = 16; // in a lane

inline int lanes_of_column(int64_t m)
{
    return power_of_two_from(mb_ceildiv(m, MANY_ROWS));
}

template <int ROWS>
struct Column {
    // In shared memory a lane's rows follow each other, and 16 bytes of padding keep the lanes in
    // different banks.
    static constexpr int PACK = 16 / sizeof(T), PITCH = ROWS + PACK;
    using Packed = Packet<T, PACK>;

    const int lanes, shift, lane = int(threadIdx.x) & (lanes - 1);
    T a[ROWS];

    __device__ explicit Column(int lanes) : lanes(lanes), shift(exponent_of(lanes)) {}

    // A group has at least a thread for each two rows of a vector in shared memory, which bounds
    // that memory.
    static ThreadGroups groups(int lanes, int64_t columns, int64_t count)
    {
        return {lanes * mb_max(columns, ROWS / 2), count};
    }

    __device__ int row(int r) const
    {
        return (r << shift) + lane;
    }

    // Where a vector in shared memory has row i.
    __device__ int place(int i) const
    {
        return (i & (lanes - 1)) * PITCH + (i >> shift);
    }

    __device__ void load(const T *from, int m)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            a[r] = row(r) < m ? from[row(r)] : T{};
    }

    __device__ void store(T *to, int m) const
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (row(r) < m)
                to[row(r)] = a[r];
    }

    // Of |re| + |im|. All lanes of the warp must call this.
    __device__ magma_zreal_t largest() const
    {
        magma_zreal_t size = 0;
#pragma unroll
        for (const T &element : a)
            size = fmax(size, abs1(element));
        return combine_lanes(lanes, size, Larger{});
    }

    __device__ void multiply(magma_zreal_t factor)
    {
#pragma unroll
        for (T &element : a)
            element = element * factor;
    }

    // v^H a. All lanes of the warp must call this.
    __device__ T product(const T *v) const
    {
        T sums[2] = {};
        each_row(v,
                 [&](int r, T v_r) { sums[r % 2] = multiply_add(conj(v_r), a[r], sums[r % 2]); });
        return combine_lanes(lanes, sums[0] + sums[1], Add{});
    }

    __device__ void add(const T *v, T factor)
    {
        each_row(v, [&](int r, T v_r) { a[r] = multiply_add(v_r, factor, a[r]); });
    }

  private:
    template <class Visit>
    __device__ void each_row(const T *vector, Visit visit) const
    {
#pragma unroll
        for (int r = 0; r < ROWS; r += PACK) {
            const Packed packet = *reinterpret_cast<const Packed *>(vector + lane * PITCH + r);
#pragma unroll
            for (int e = 0; e < PACK; e++)
                visit(r + e, packet.element[e]);
        }
    }
};

} // namespace
