// @precisions normal z -> s d c
#include "common/zdivisor.h"
#include "cuda/elimination.cuh"
#include "cuda/thread_group.cuh"
#include "lu/zgetrf_nopiv.h"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 128;

// A matrix takes ORDER neighbouring lanes, each with a row in registers. An upper triangle is
// taken as its transpose.
template <int ORDER>
__global__ __launch_bounds__(THREADS) void zgetf2_nopiv_kernel(mb_zgetrf_nopiv_args f)
{
    using Group = Subwarp<ORDER>;
    const bool is_full = f.uplo == MagmaFull;
    const int64_t member = Group::member(f.A.stack);
    const int row = Group::lane(), first_lane = Group::first_lane(), n = int(f.A.n);
    const int length = member != Group::index() || row >= n ? 0 : is_full ? n : row + 1;
    await_inputs();
    const Strided<T> A = strided(mb_zmatrix_alone(f.A, member), f.uplo == MagmaUpper);
    T a[ORDER];
#pragma unroll
    for (int c = 0; c < ORDER; c++)
        a[c] = c < length ? A(row, c) : T{};

    int zero = 0;
#pragma unroll
    for (int j = 0; j < ORDER; j++) {
        if (j == n)
            break;
        const T own = real_if(f.hermitian && row == j, a[j]), pivot = shuffle(own, first_lane + j),
                multiplier = mb_zdivisor_apply(own, mb_zdivisor_of_pivot(pivot)),
                mirrored = conj_if(f.hermitian, own);
        zero = !zero && MAGMA_Z_EQUAL(pivot, MAGMA_Z_ZERO) ? j + 1 : zero;
        a[j] = row > j ? multiplier : own;
#pragma unroll
        for (int c = j + 1; c < ORDER; c++) {
            // In a triangle, the pivot's row is the mirror image of its column.
            const T above = shuffle(is_full ? a[c] : mirrored, first_lane + (is_full ? j : c));
            if (row > j)
                a[c] = multiply_add(-multiplier, above, a[c]);
        }
    }

#pragma unroll
    for (int c = 0; c < ORDER; c++)
        if (c < length)
            A(row, c) = a[c];
    if (row == 0 && length > 0 && (f.first == 0 || (zero && !f.info[member])))
        f.info[member] = magma_int_t(f.first + zero);
}

template <int ORDER>
void run(mb_call *call, const mb_zgetrf_nopiv_args &f)
{
    launch(zgetf2_nopiv_kernel<ORDER>, Subwarp<ORDER>::grid(f.A.stack.count, THREADS), call, f);
}

} // namespace

void mb_zgetf2_nopiv_cuda(mb_call *call, mb_zgetrf_nopiv_args f)
{
    (f.A.n <= 8 ? run<8> : f.A.n <= 16 ? run<16> : run<MB_NOPIV_LEAF>)(call, f);
}
