// LU for stacks whose members fit in shared memory.
// @precisions normal z -> s d c
#include "lu/cuda/zgetrf_shared.cuh"

#include "cuda/elimination.cuh"
#include "cuda/thread_group.cuh"

namespace
{

__global__ __launch_bounds__(WARP) void zgetrf_shared_kernel(mb_zmatrix A, magma_zreal_t shrink,
                                                             mb_integers pivots, magma_int_t *info)
{
    await_inputs();
    magma_int_t *const own = mb_integers_member(pivots, blockIdx.x);
    lu_in_shared(
        mb_zmatrix_alone(A, blockIdx.x), shrink, [&](int j, int pivot) { own[j] = pivot; },
        [&](int first_zero) { info[blockIdx.x] = first_zero; });
}

} // namespace

bool mb_zgetrf_shared_cuda(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    const int64_t bytes = shared_lu_bytes(A.m, A.n), most = device_of(call)->shared_bytes;
    // Panels take as long as for the next whole tile, and are faster near that.
    const int64_t order = mb_max(A.m, A.n), padding = mb_roundup(order, TILE_SIDE) - order;
    const bool saves_launches = A.n > TILE_SIDE && order <= TILE_SIDE + RUN;
    if (order > 3 * int64_t(TILE_SIDE) || padding < (sizeof(T) == 16 ? 20 : 16) || bytes > most ||
        !(saves_launches || has_many_members(call, A.stack)))
        return false;
    launch(zgetrf_shared_kernel,
           {.blocks = unsigned(A.stack.count),
            .threads = WARP,
            .shared_bytes = size_t(bytes),
            .most_shared_bytes = size_t(most)},
           call, A, mb_zheadroom_shrink(A.m), pivots, info);
    return true;
}
