// @precisions normal z -> s d c
#include "lu/zhetrf_nopiv.h"

#include "blas/cuda/zpacked.h"
#include "cuda/elements.cuh"

static __global__ void zhetrf_nopiv_divide_kernel(mb_zhetrf_nopiv_division d)
{
    await_inputs();
    each_element(MagmaFull, d.B,
                 [&](int64_t i, int64_t j, int64_t k) { mb_zhetrf_nopiv_divide_at(&d, i, j, k); });
}

void mb_zhetrf_nopiv_divide_cuda(mb_call *call, const mb_zhetrf_nopiv_division *d)
{
    launch(zhetrf_nopiv_divide_kernel, element_grid(d->B), call, *d);
}

bool mb_zhetrf_nopiv_update_cuda(mb_call *call, const mb_zsyr2k_args *u)
{
    constexpr int64_t MOST_UNHALVED = 1024; // up to here, more launches cost more than they save
    const mb_zpacked_args packed = {mb_zhetrf_nopiv_product(u), u->uplo, u->hermitian, 0, nullptr};
    if (mb_zpacked_try(call, &packed))
        return true;
    if (u->C.n > MOST_UNHALVED)
        return false;
    mb_zsyr2k(call, u);
    return true;
}
