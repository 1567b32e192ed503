// @precisions normal z -> s d c
#include "ldl/zhetrs.h"

#include "cuda/launch.cuh"

static __global__ void zhetrs_items_kernel(const __grid_constant__ mb_zhetrs_state s,
                                           mb_zhetrs_step step, int64_t count)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < count * s.B.stack.count; i += grid_threads())
        mb_zhetrs_item(&s, step, i / count, i % count);
}

void mb_zhetrs_items_cuda(mb_call *call, const mb_zhetrs_state *s, mb_zhetrs_step step,
                          int64_t count)
{
    launch(zhetrs_items_kernel, flat_grid(count * s->B.stack.count), call, *s, step, count);
}
