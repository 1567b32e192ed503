// @precisions normal z -> s d c
#include "cholesky/zcholesky.h"
#include "cuda/elimination.cuh"
#include "cuda/thread_group.cuh"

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
    using Group = Subwarp<ORDER>;
    const int64_t member = Group::member(A.stack);
    const int row = Group::lane(), first_lane = Group::first_lane(), n = int(A.n);
    const int length = member == Group::index() && row < n ? row + 1 : 0;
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
    launch(zpotrf_small_kernel<ORDER>, Subwarp<ORDER>::grid(A.stack.count, THREADS), call,
           uplo == MagmaUpper, A, info);
}

} // namespace

bool mb_zpotrf_small_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    if (A.stack.count == 1 || A.n > MB_POTRF_SMALL)
        return false;
    (A.n <= 8 ? run<8> : A.n <= 16 ? run<16> : run<MB_POTRF_SMALL>)(call, uplo, A, info);
    return true;
}
