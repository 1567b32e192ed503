// @precisions normal z -> s d c
#include "svd/zgels.h"

#include "cuda/thread_group.cuh"

// A column of R takes `lanes` neighbouring lanes, which then write its row of X.
static __global__ void zgels_probe_kernel(mb_zmatrix all, mb_zmatrix X, int lanes)
{
    const int64_t column = grid_thread() / lanes, j = column % all.n, k = column / all.n;
    const int lane = int(threadIdx.x) % lanes;
    await_inputs();
    const mb_zmatrix R = mb_zmatrix_alone(all, mb_min(k, all.stack.count - 1));
    const double largest = combine_lanes(lanes, mb_zgels_largest(R, j, lane, lanes), Larger{}),
                 sum = combine_lanes(lanes, mb_zgels_squares(R, j, lane, lanes, largest), Add{});
    for (int64_t c = lane; c < X.n && k < all.stack.count; c += lanes)
        mb_zmatrix_member(X, k)[j + c * X.ld] = mb_zgels_random(X.m, largest * sqrt(sum), j, c);
}

void mb_zgels_probe_cuda(mb_call *call, mb_zmatrix R, mb_zmatrix X)
{
    constexpr int THREADS = 128;
    const int lanes = power_of_two_from(mb_min(mb_ceildiv(R.n, 4), WARP));
    launch(zgels_probe_kernel,
           {unsigned(mb_ceildiv(R.n * R.stack.count * lanes, THREADS)), THREADS}, call, R, X,
           lanes);
}
