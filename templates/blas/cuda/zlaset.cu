// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/launch.cuh"

// Neighbouring threads take neighbouring rows, so the stores coalesce.
static __global__ void zlaset_kernel(magma_uplo_t uplo, magmaDoubleComplex offdiag,
                                     magmaDoubleComplex diag, mb_zmatrix A)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < A.n; j += gridDim.y)
        for (int64_t i = mb_rows_begin(uplo, A.m, j) + grid_thread(); i < mb_rows_end(uplo, A.m, j);
             i += grid_threads())
            A.data[i + j * A.ld] = i == j ? diag : offdiag;
}

void mb_zlaset_cuda(mb_call *call, magma_uplo_t uplo, magmaDoubleComplex offdiag,
                    magmaDoubleComplex diag, mb_zmatrix A)
{
    launch(zlaset_kernel, matrix_grid(A.m, A.n), call, uplo, offdiag, diag, A);
}
