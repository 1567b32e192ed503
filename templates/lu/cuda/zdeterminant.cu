// @precisions normal z -> s d c
#include "lu/zdeterminant.h"

#include "cuda/thread_group.cuh"

// A member takes `lanes` neighbouring lanes, which take turns at its pivots.
static __global__ void zdeterminant_kernel(const mb_zdeterminant_args a, int lanes)
{
    const int64_t k = grid_thread() / lanes, count = a.factors.A.stack.count;
    const int lane = int(threadIdx.x) % lanes;
    await_inputs();
    const mb_zunbounded all =
        combine_lanes<true>(lanes, mb_zdeterminant_of(&a, mb_min(k, count - 1), lane, lanes),
                            [](auto x, auto y) { return mb_zunbounded_times(x, y); });
    if (k < count && lane == 0)
        mb_zdeterminant_store(a.results, k, all);
}

void mb_zdeterminant_cuda(mb_call *call, const mb_zdeterminant_args *a)
{
    constexpr int THREADS = 128;
    const mb_zmatrix A = a->factors.A;
    const int lanes = power_of_two_from(mb_min(mb_ceildiv(A.n, 2), WARP));
    launch(zdeterminant_kernel, {unsigned(mb_ceildiv(A.stack.count * lanes, THREADS)), THREADS},
           call, *a, lanes);
}
