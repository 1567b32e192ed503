// @precisions normal z -> s d c
#include "eigen/zhegvd.h"

#include "cuda/launch.cuh"

// One thread.
static __global__ void zhegvd_overrule_kernel(const magma_int_t *bad_minor,
                                              const mb_zheevd_args args)
{
    await_inputs();
    mb_zhegvd_overrule(*bad_minor, &args);
}

void mb_zhegvd_overrule_cuda(mb_call *call, const magma_int_t *bad_minor,
                             const mb_zheevd_args *args)
{
    launch(zhegvd_overrule_kernel, {1, 1}, call, bad_minor, *args);
}
