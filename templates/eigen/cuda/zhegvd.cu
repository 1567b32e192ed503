// @precisions normal z -> s d c
#include "eigen/zhegvd.h"

#include "cuda/launch.cuh"

// A thread takes a member.
static __global__ void zhegvd_overrule_kernel(const magma_int_t *bad_minor,
                                              const mb_zheevd_args args)
{
    await_inputs();
    if (grid_thread() < args.A.stack.count)
        mb_zhegvd_overrule(bad_minor, &args, grid_thread());
}

void mb_zhegvd_overrule_cuda(mb_call *call, const magma_int_t *bad_minor,
                             const mb_zheevd_args *args)
{
    launch(zhegvd_overrule_kernel, flat_grid(args->A.stack.count), call, bad_minor, *args);
}
