// A triangle of moderate size has too few tiles to fill the card. The whole square W = alpha A B^H
// is the same arithmetic in twice as many, and the update is then W + W^H.
// @precisions normal z -> s d c
#include "blas/cuda/zsyr2k.h"

#include "blas/zblas.h"
#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int EDGE = WARP, WARPS = 8;

// A block takes a tile of C. Its mirror tile of W is transposed in shared memory, so that all reads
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
        if (left + threadIdx.x < a.C.n && top + r < a.C.n)
            mirror[r][threadIdx.x] = W[left + threadIdx.x + (top + r) * ldw];
    __syncthreads();
    for (int c = int(threadIdx.y); c < EDGE; c += WARPS) {
        const int64_t j = left + c;
        if (j >= a.C.n || i < mb_rows_begin(a.uplo, a.C.n, j) || i >= mb_rows_end(a.uplo, a.C.n, j))
            continue;
        T &element = a.C.data[i + j * a.C.ld];
        const T sum = W[i + j * ldw] + conj_if(a.hermitian, mirror[threadIdx.x][c]);
        element = real_if(a.hermitian && i == j, a.beta == 0 ? sum : sum + scaled(a.beta, element));
    }
}

} // namespace

void mb_zsyr2k_by_square(mb_call *call, const mb_zsyr2k_args *a)
{
    MB_SCOPE(call);
    const mb_zmatrix W = mb_zmatrix_scratch(call, a->C.n, a->C.n);
    const auto tiles = unsigned(mb_ceildiv(W.n, EDGE));
    const magma_trans_t other =
        a->trans == MagmaNoTrans ? mb_zsyr2k_transposition(a->hermitian) : MagmaNoTrans;
    mb_zmatmul(call, a->trans, other, a->alpha, a->A, a->B, MAGMA_Z_ZERO, W);
    launch(zsyr2k_fold_kernel, {dim3(tiles, tiles), dim3(EDGE, WARPS)}, call, *a, W.data, W.ld);
}
