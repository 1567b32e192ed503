// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/operands.cuh"

using T = magmaDoubleComplex;

static __global__ void zrescale_kernel(int64_t n, Update<T> update)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < n; i += grid_threads())
        update(i, T{});
}

void mb_zrescale_cuda(mb_call *call, T beta, mb_zvector y, mb_zvector z)
{
    launch(zrescale_kernel, flat_grid(z.n), call, z.n, update_of(T{}, beta, y, z, false));
}
