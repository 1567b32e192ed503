// @precisions normal z -> s d c
#pragma once

#include "cuda/elimination.cuh"
#include "cuda/thread_group.cuh"

namespace
{

// Factors L, of order n, and returns the info. It takes ORDER neighbouring lanes, each with the
// `length` elements of a row in registers.
template <int ORDER>
__device__ inline int cholesky_in_registers(const Strided<magmaDoubleComplex> &L, int n, int length)
{
    using T = magmaDoubleComplex;
    using Real = magma_zreal_t;
    const int row = Subwarp<ORDER>::lane(), first_lane = Subwarp<ORDER>::first_lane();
    T a[ORDER];
#pragma unroll
    for (int c = 0; c < ORDER; c++)
        a[c] = c < length ? L(row, c) : T{};

    Real own_pivot = 0;
    int bad = 0;
#pragma unroll
    for (int j = 0; j < ORDER; j++) {
        if (j == n)
            break;
        const Real pivot = shuffle(real(a[j]), first_lane + j);
        own_pivot = row == j ? pivot : own_pivot;
        bad = bad || pivot > 0 ? bad : j + 1;
        a[j] = a[j] * rsqrt(pivot);
#pragma unroll
        for (int c = j + 1; c < ORDER; c++)
            a[c] = multiply_add(-a[j], conj(shuffle(a[j], first_lane + c)), a[c]);
    }

    const T root = MAGMA_Z_MAKE(sqrt(own_pivot), 0);
#pragma unroll
    for (int c = 0; c < ORDER; c++)
        if (c < length)
            L(row, c) = c == row ? root : a[c];
    return bad;
}

} // namespace
