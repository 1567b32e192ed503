// @precisions normal z -> s d c
#include "ldl/zhetrs_range.h"

#include "cuda/launch.cuh"

// A column takes a warp, or one lane.
template <bool IS_SOLVED>
static __global__ void zhetrs_range_kernel(const __grid_constant__ mb_zhetrs_state s, int lanes)
{
    const mb_group group = {int(threadIdx.x) % lanes, lanes};
    const int64_t column = grid_thread() / lanes, member = column / s.B.n;
    await_inputs();
    if (member >= s.B.stack.count)
        return;
    const mb_zhetrs_side b = mb_zhetrs_side_of(&s, member, column % s.B.n);
    if constexpr (IS_SOLVED) {
        const mb_zhetrs_factors f = mb_zhetrs_factors_of(&s, member);
        mb_zhetrs_end(group, &f, mb_zhetrs_least_size(group, &f), b);
    } else {
        mb_zhetrs_begin(group, b);
    }
}

void mb_zhetrs_range_cuda(mb_call *call, const mb_zhetrs_state *s, bool is_solved)
{
    constexpr int THREADS = 128, SHORT_COLUMN = 8;
    const int lanes = s->B.m <= SHORT_COLUMN ? 1 : WARP;
    launch(is_solved ? zhetrs_range_kernel<true> : zhetrs_range_kernel<false>,
           {unsigned(mb_ceildiv(s->B.n * s->B.stack.count * lanes, THREADS)), THREADS}, call, *s,
           lanes);
}
