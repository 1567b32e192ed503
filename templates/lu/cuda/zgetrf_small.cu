// @precisions normal z -> s d c
#include "lu/cuda/zgetf2.cuh"

#include "cuda/crew.cuh"

namespace
{

constexpr int THREADS = 128;

// A matrix takes LANES neighbouring lanes, each with a row in registers. As in a panel, a swap only
// exchanges the rows' numbers.
template <int ORDER, int LANES = power_of_two_from(ORDER)>
__global__ __launch_bounds__(THREADS) void zgetrf_small_kernel(mb_zmatrix A, mb_integers pivots,
                                                               magma_int_t *info)
{
    const int64_t member = mb_min(grid_thread() / LANES, A.stack.count - 1);
    const int lane = int(threadIdx.x) % WARP, row = lane % LANES, n = int(A.n),
              steps = min(int(A.m), n);
    const bool exists = member == grid_thread() / LANES && row < A.m;
    await_inputs();
    T *const data = mb_zmatrix_member(A, member), a[ORDER];
#pragma unroll
    for (int c = 0; c < ORDER; c++)
        a[c] = exists && c < n ? data[row + c * A.ld] : T{};

    int number = row, own_pivot = 0, first_zero = 0;
#pragma unroll
    for (int j = 0; j < ORDER; j++) {
        if (j == steps)
            break;
        // An entry carries its lane below its number.
        auto best = Candidate<int>::of(a[j], number * WARP + lane);
        best.key = exists && number >= j ? best.key : 0;
#pragma unroll
        for (int mask = 1; mask < LANES; mask *= 2) {
            const Candidate<int> other = {__shfl_xor_sync(ALL_LANES, best.key, mask),
                                          __shfl_xor_sync(ALL_LANES, best.row, mask)};
            best = other.beats(best) ? other : best;
        }
        const int p = best.row / WARP, source = best.row % WARP;
        own_pivot = row == j ? p : own_pivot;
        first_zero = first_zero || best.key << 1 ? first_zero : j + 1;
        number = number == p ? j : number == j ? p : number;
        const T factor = mb_zdivisor_apply(a[j], mb_zdivisor_of_pivot(shuffle(a[j], source)));
        a[j] = number > j ? factor : a[j];
#pragma unroll
        for (int c = j + 1; c < ORDER; c++) {
            const T above = shuffle(a[c], source);
            if (number > j)
                a[c] = multiply_add(-factor, above, a[c]);
        }
    }

    if (!exists)
        return;
#pragma unroll
    for (int c = 0; c < ORDER; c++)
        if (c < n)
            data[number + c * A.ld] = a[c];
    if (row < steps)
        mb_integers_member(pivots, member)[row] = own_pivot + 1;
    if (row == 0)
        info[member] = first_zero;
}

template <int ORDER>
void run(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    launch(zgetrf_small_kernel<ORDER>,
           {unsigned(mb_ceildiv(A.stack.count * power_of_two_from(ORDER), THREADS)), THREADS}, call,
           A, pivots, info);
}

} // namespace

void mb_zgetrf_small_cuda(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    const int64_t order = mb_max(A.m, A.n);
    (order <= 4    ? run<4>
     : order <= 8  ? run<8>
     : order <= 16 ? run<16>
                   : run<MB_GETRF_SMALL>)(call, A, pivots, info);
}
