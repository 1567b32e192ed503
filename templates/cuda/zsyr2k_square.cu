// A triangle of moderate size has too few tiles to fill the card. The whole square W = alpha A B^H
// is the same arithmetic in twice as many, and the update is then W + W^H.
// @precisions normal z -> s d c
#include "cuda/zsyr2k.h"

#include "api/zmatmul.h"
#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int EDGE = WARP, WARPS = 8;

// A block takes a tile of C. Its mirror tile of W turns round in shared memory, so that all reads
// run down columns.
__global__ void zsyr2k_fold_kernel(const mb_zsyr2k_args a, const T *W, int64_t ldw)
{
    __shared__ T mirror[EDGE][EDGE + 1];
    const int64_t top = int64_t(blockIdx.x) * EDGE, left = int64_t(blockIdx.y) * EDGE,
                  i = top + threadIdx.x;
    await_inputs();
    if (a.uplo == MagmaLower ? top < left : top > left)
        return;
    for (int r = int(threadIdx.y); r < EDGE; r += WARPS)
        if (left + threadIdx.x < a.n && top + r < a.n)
            mirror[r][threadIdx.x] = W[left + threadIdx.x + (top + r) * ldw];
    __syncthreads();
    for (int c = int(threadIdx.y); c < EDGE; c += WARPS) {
        const int64_t j = left + c;
        if (j >= a.n || i < mb_rows_begin(a.uplo, a.n, j) || i >= mb_rows_end(a.uplo, a.n, j))
            continue;
        T &element = a.C[i + j * a.ldc];
        const T sum = W[i + j * ldw] + conj_if(a.hermitian, mirror[threadIdx.x][c]);
        element = real_if(a.hermitian && i == j, a.beta == 0 ? sum : sum + scaled(a.beta, element));
    }
}

} // namespace

magma_int_t mb_zsyr2k_by_square(const mb_zsyr2k_args *a, magma_queue_t queue)
{
    const int64_t ldw = mb_scratch_aligned(a->n);
    const auto tiles = unsigned(mb_ceildiv(a->n, EDGE));
    const magma_trans_t other =
        a->trans == MagmaNoTrans ? mb_zsyr2k_transposition(a->hermitian) : MagmaNoTrans;
    return with_scratch<T>(ldw * a->n, queue, [&](T *W) {
        const magma_int_t status = mb_zmatmul(a->trans, other, a->n, a->n, a->k, a->alpha, a->A,
                                              a->lda, a->B, a->ldb, MAGMA_Z_ZERO, W, ldw, queue);
        return status ? status
                      : launch(zsyr2k_fold_kernel, {dim3(tiles, tiles), dim3(EDGE, WARPS)}, queue,
                               *a, W, ldw);
    });
}
