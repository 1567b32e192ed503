// @precisions normal z -> s d c
#include "cholesky/zcholesky.h"
#include "cuda/elimination.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 128;

// A matrix takes ORDER neighbouring lanes, each with a row of L, or a column of U, in registers.
template <int ORDER>
__global__ __launch_bounds__(THREADS) void zpotrf_small_kernel(bool upper, mb_zmatrix A,
                                                               magma_int_t *info)
{
    const int64_t member = mb_min(grid_thread() / ORDER, A.stack.count - 1);
    const int row = int(threadIdx.x) % ORDER, first_lane = int(threadIdx.x) % WARP - row,
              n = int(A.n);
    const int length = member == grid_thread() / ORDER && row < n ? row + 1 : 0;
    await_inputs();
    const Strided<T> L = strided(mb_zmatrix_alone(A, member), upper);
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
    if (length == 1)
        info[member] = bad;
}

template <int ORDER>
void run(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    launch(zpotrf_small_kernel<ORDER>,
           {unsigned(mb_ceildiv(A.stack.count * ORDER, THREADS)), THREADS}, call,
           uplo == MagmaUpper, A, info);
}

} // namespace

void mb_zpotrf_small_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    (A.n <= 8 ? run<8> : A.n <= 16 ? run<16> : run<MB_POTRF_SMALL>)(call, uplo, A, info);
}
