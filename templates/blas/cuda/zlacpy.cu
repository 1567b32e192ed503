// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/elements.cuh"
#include "cuda/scalar.cuh"

static __global__ void zlacpy_kernel(const magma_int_t *info, magma_uplo_t uplo, mb_zmatrix A,
                                     mb_zmatrix B)
{
    await_inputs();
    each_element(uplo, A, [&](int64_t i, int64_t j, int64_t k) {
        if (!info || !info[k])
            mb_zmatrix_member(B, k)[i + j * B.ld] = mb_zmatrix_member(A, k)[i + j * A.ld];
    });
}

void mb_zlacpy_cuda(mb_call *call, const magma_int_t *info, magma_uplo_t uplo, mb_zmatrix A,
                    mb_zmatrix B)
{
    launch(zlacpy_kernel, element_grid(A), call, info, uplo, A, B);
}

static __global__ void ztriangle_copy_kernel(bool is_lower, bool transposes, bool conjugates,
                                             mb_zmatrix A, mb_zmatrix B)
{
    await_inputs();
    each_element(MagmaFull, B, [&](int64_t i, int64_t j, int64_t k) {
        const int64_t place = transposes ? j + i * A.ld : i + j * A.ld;
        mb_zmatrix_member(B, k)[i + j * B.ld] =
            (is_lower ? i >= j : i <= j) ? conj_if(conjugates, mb_zmatrix_member(A, k)[place])
                                         : MAGMA_Z_ZERO;
    });
}

// In one launch, unless a transpose is large enough to pay for its tiles.
bool mb_ztriangle_copy_cuda(mb_call *call, magma_uplo_t uplo, magma_trans_t trans, mb_zmatrix A,
                            mb_zmatrix B)
{
    if (trans != MagmaNoTrans && mb_is_single(B.stack) && B.m * B.n > 512 * 512)
        return false;
    launch(ztriangle_copy_kernel, element_grid(B, trans != MagmaNoTrans), call, uplo == MagmaLower,
           trans != MagmaNoTrans, trans == MagmaConjTrans, A, B);
    return true;
}
