// @precisions normal z -> s d c
#include "eigen/zhegvd.h"

#include "cuda/thread_group.cuh"

// A group takes a member. A spare group repeats member 0, and stores the same values.
static __global__ void zhegvd_overrule_kernel(const magma_int_t *bad_minor, mb_zmatrix L,
                                              const mb_zheevd_args args, ThreadGroups groups)
{
    const ThreadGroup group(groups);
    await_inputs();
    mb_zhegvd_overrule(bad_minor, L, &args, group.index, {group.thread, group.size});
}

void mb_zhegvd_overrule_cuda(mb_call *call, const magma_int_t *bad_minor, mb_zmatrix L,
                             const mb_zheevd_args *args)
{
    const ThreadGroups groups(mb_min(L.n / 2, WARP), L.stack.count);
    launch(zhegvd_overrule_kernel, groups.grid(0), call, bad_minor, L, *args, groups);
}
