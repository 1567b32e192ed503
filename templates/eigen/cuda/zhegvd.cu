// @precisions normal z -> s d c
#include "eigen/zhegvd.h"

#include "cuda/crew.cuh"

// A crew takes a member. One that does not exist stores what member 0's does.
static __global__ void zhegvd_overrule_kernel(const magma_int_t *bad_minor, mb_zmatrix L,
                                              const mb_zheevd_args args, Crews crews)
{
    const Crew crew(crews);
    await_inputs();
    mb_zhegvd_overrule(bad_minor, L, &args, crew.member, {crew.thread, crew.size});
}

void mb_zhegvd_overrule_cuda(mb_call *call, const magma_int_t *bad_minor, mb_zmatrix L,
                             const mb_zheevd_args *args)
{
    const Crews crews(mb_min(L.n / 2, WARP), L.stack.count);
    launch(zhegvd_overrule_kernel, crews.grid(0), call, bad_minor, L, *args, crews);
}
