// @precisions normal z -> s d c
#include "cholesky/cuda/zpotrf_small.cuh"

#include "cholesky/zcholesky.h"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 128;

// A matrix takes ORDER neighbouring lanes, each with a row of L, or a column of U, in registers.
template <int ORDER>
__global__ __launch_bounds__(THREADS) void zpotrf_small_kernel(bool upper, mb_zmatrix A,
                                                               magma_int_t *info)
{
    using Group = Subwarp<ORDER>;
    const int64_t member = Group::member(A.stack);
    const int row = Group::lane(), n = int(A.n);
    const int length = member == Group::index() && row < n ? row + 1 : 0;
    await_inputs();
    const Strided<T> L = strided(mb_zmatrix_alone(A, member), upper);
    const int bad = cholesky_in_registers<ORDER>(L, n, length);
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
