// @precisions normal z -> s d c
#include "api/zlaset.h"

#include "cuda/launch.cuh"

// Neighbouring threads take neighbouring rows, so the stores coalesce.
static __global__ void zlaset_kernel(magma_uplo_t uplo, int64_t m, int64_t n,
                                     magmaDoubleComplex offdiag, magmaDoubleComplex diag,
                                     magmaDoubleComplex *A, int64_t lda)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < n; j += gridDim.y)
        for (int64_t i = mb_rows_begin(uplo, m, j) + grid_thread(); i < mb_rows_end(uplo, m, j);
             i += grid_threads())
            A[i + j * lda] = i == j ? diag : offdiag;
}

magma_int_t mb_zlaset_cuda(magma_uplo_t uplo, int64_t m, int64_t n, magmaDoubleComplex offdiag,
                           magmaDoubleComplex diag, magmaDoubleComplex *A, int64_t lda,
                           magma_queue_t queue)
{
    return launch(zlaset_kernel, matrix_grid(m, n), queue, uplo, m, n, offdiag, diag, A, lda);
}
