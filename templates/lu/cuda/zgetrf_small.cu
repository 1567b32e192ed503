// @precisions normal z -> s d c
#include "lu/cuda/zgetrf_small.cuh"

namespace
{

template <int ORDER, int LANES = power_of_two_from(ORDER)>
__global__ __launch_bounds__(SMALL_THREADS,
                             least_blocks(ORDER)) void zgetrf_small_kernel(mb_zmatrix A,
                                                                           mb_integers pivots,
                                                                           magma_int_t *info)
{
    using Group = Subwarp<LANES>;
    const int64_t member = Group::member(A.stack);
    await_inputs();
    lu_in_registers<ORDER, LANES>(
        A, mb_zmatrix_member(A, member), member == Group::index(),
        [&](int j, int pivot) { mb_integers_member(pivots, member)[j] = pivot; },
        [&](int first_zero) { info[member] = first_zero; });
}

template <int ORDER>
void run(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    launch(zgetrf_small_kernel<ORDER>,
           Subwarp<power_of_two_from(ORDER)>::grid(A.stack.count, SMALL_THREADS), call, A, pivots,
           info);
}

} // namespace

bool mb_zgetrf_small_cuda(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    const int64_t order = mb_max(A.m, A.n);
    if (A.stack.count == 1 || order > MB_GETRF_SMALL(magmaDoubleComplex))
        return false;
    // NOLINTBEGIN(misc-redundant-expression): 24 is the largest order in z
    (order <= 2    ? run<2>
     : order <= 4  ? run<4>
     : order <= 8  ? run<8>
     : order <= 16 ? run<16>
     : order <= 24 ? run<24>
                   : run<MB_GETRF_SMALL(magmaDoubleComplex)>)(call, A, pivots, info);
    // NOLINTEND(misc-redundant-expression)
    return true;
}
