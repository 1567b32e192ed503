// @precisions normal z -> s d c
#include "api/zrescale.h"

#include "cuda/tile.cuh"

using T = magmaDoubleComplex;

static __global__ void zrescale_kernel(int64_t n, T beta, Vector<const T> y, Vector<T> z)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < n; i += grid_threads())
        z[i] = beta == 0 ? T{} : beta == 1 ? y[i] : beta * y[i];
}

magma_int_t mb_zrescale_cuda(int64_t n, magma_zscalar_t beta, const T *y, int64_t incy, T *z,
                             int64_t incz, magma_queue_t queue)
{
    return launch(zrescale_kernel, flat_grid(n), queue, n, beta, blas_vector(y, n, incy),
                  blas_vector(z, n, incz));
}
