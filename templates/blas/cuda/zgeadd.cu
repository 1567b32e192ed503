// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 256, ROWS = sizeof(T) == 16 ? 2 : 4;

// A block takes a piece of a column. Neighbouring threads take neighbouring rows, and each loads
// all its ROWS before it stores one, which keeps enough bytes in flight for the memory's limit.
__global__ void zgeadd_kernel(T alpha, mb_zmatrix A, T beta, mb_zmatrix B)
{
    await_inputs();
    const int64_t top = int64_t(blockIdx.x) * ROWS * THREADS + threadIdx.x;
    for (int64_t j = blockIdx.y; j < A.n; j += gridDim.y) {
        const T *from = mb_zmatrix_member(A, blockIdx.z) + top + j * A.ld;
        T *to = mb_zmatrix_member(B, blockIdx.z) + top + j * B.ld;
        T a[ROWS] = {}, b[ROWS] = {};
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            const bool exists = top + r * THREADS < A.m;
            a[r] = exists ? from[r * THREADS] : T{};
            b[r] = exists && beta != 0 ? to[r * THREADS] : T{};
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (top + r * THREADS < A.m)
                to[r * THREADS] = scaled(alpha, a[r]) + scaled(beta, b[r]);
    }
}

} // namespace

void mb_zgeadd_cuda(mb_call *call, T alpha, mb_zmatrix A, T beta, mb_zmatrix B)
{
    const dim3 blocks(unsigned(mb_ceildiv(A.m, ROWS * THREADS)), unsigned(mb_min(A.n, 1 << 15)),
                      unsigned(B.stack.count));
    launch(zgeadd_kernel, {blocks, THREADS}, call, alpha, A, beta, B);
}
