// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/elements.cuh"

static __global__ void zlaset_kernel(magma_uplo_t uplo, magmaDoubleComplex offdiag,
                                     magmaDoubleComplex diag, mb_zmatrix A)
{
    await_inputs();
    each_element(uplo, A, [&](int64_t i, int64_t j, int64_t k) {
        mb_zmatrix_member(A, k)[i + j * A.ld] = i == j ? diag : offdiag;
    });
}

void mb_zlaset_cuda(mb_call *call, magma_uplo_t uplo, magmaDoubleComplex offdiag,
                    magmaDoubleComplex diag, mb_zmatrix A)
{
    launch(zlaset_kernel, element_grid(A), call, uplo, offdiag, diag, A);
}
