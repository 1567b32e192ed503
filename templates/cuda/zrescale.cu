// @precisions normal z -> s d c
#include "api/zrescale.h"

#include "cuda/operands.cuh"

using T = magmaDoubleComplex;

static __global__ void zrescale_kernel(int64_t n, Update<T> update)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < n; i += grid_threads())
        update(i, T{});
}

magma_int_t mb_zrescale_cuda(int64_t n, magma_zscalar_t beta, const T *y, int64_t incy, T *z,
                             int64_t incz, magma_queue_t queue)
{
    return launch(zrescale_kernel, flat_grid(n), queue, n,
                  blas_update(T{}, beta, y, incy, z, incz, n, false));
}
