// A block takes a member. A thread has the same rows in every step, and a warp takes a column of V
// in the products with V^H.
// @precisions normal z -> s d c
#include "schur/cuda/zgehrd.h"

#include "schur/zschur_scalars.h"

namespace
{

using T = magmaDoubleComplex;

constexpr int MOST_THREADS = 1024;

// sums = V^H x, for V's first columns.
__device__ void project(mb_zmatrix V, int columns, const T *x, T *sums)
{
    const int lane = int(threadIdx.x) % WARP;
    __syncthreads();
    for (int l = int(threadIdx.x) / WARP; l < columns; l += int(blockDim.x) / WARP) {
        T sum = {};
#pragma unroll 4
        for (int i = lane; i < V.m; i += WARP)
            sum = multiply_add(conj(MB_AT(V, i, l)), x[i], sum);
        sum = sum_lanes(sum);
        if (lane == 0)
            sums[l] = sum;
    }
    __syncthreads();
}

// x = factor (x - X weights), for X's first columns.
__device__ void subtract(mb_zmatrix X, int columns, const T *weights, T factor, T *x)
{
    MB_SHARED_FOR(i, 0, X.m, mb_block_threads()) {
        T sum = {};
#pragma unroll 8
        for (int l = 0; l < columns; l++)
            sum = multiply_add(MB_AT(X, i, l), weights[l], sum);
        x[i] = factor * (x[i] - sum);
    }
}

__global__ __launch_bounds__(MOST_THREADS) void zgehrd_column_kernel(const mb_zgehrd_panel p, int j)
{
    __shared__ T sums[MB_GEHRD_MOST_COLUMNS], weights[MB_GEHRD_MOST_COLUMNS];
    const int l = int(threadIdx.x);
    await_inputs();
    const mb_zmatrix V = mb_zmatrix_alone(p.V, blockIdx.x), Y = mb_zmatrix_alone(p.Y, blockIdx.x),
                     triangle = mb_zmatrix_alone(p.T, blockIdx.x);
    T *const tau = mb_zvector_member(p.tau, blockIdx.x);
    if (const int last = j - 1; last >= 0) {
        project(V, last, &MB_AT(V, 0, last), sums);
        subtract(Y, last, sums, tau[last], &MB_AT(Y, 0, last));
        if (l < V.n) {
            T sum = l == last ? -MAGMA_Z_ONE : MAGMA_Z_ZERO;
            for (int k = l; k < last; k++)
                sum = multiply_add(MB_AT(triangle, l, k), sums[k], sum);
            MB_AT(triangle, l, last) = -tau[last] * sum;
        }
    }
    if (j == V.n)
        return;
    T *const x = mb_zmatrix_member(p.A, blockIdx.x) + j * p.A.ld;
    if (l < j)
        weights[l] = conj(MB_AT(V, j - 1, l));
    __syncthreads();
    subtract(Y, j, weights, MAGMA_Z_ONE, x);
    project(V, j, x, sums);
    if (l < j) {
        T sum = {};
        for (int k = 0; k <= l; k++)
            sum = multiply_add(conj(MB_AT(triangle, k, l)), sums[k], sum);
        weights[l] = sum;
    }
    __syncthreads();
    subtract(V, j, weights, MAGMA_Z_ONE, x);
    __syncthreads();
    const mb_zschur_reflector Q = mb_zschur_reflector_of(x + j, int(V.m) - j, mb_block_threads());
    __syncthreads();
    MB_SHARED_FOR(i, 0, V.m, mb_block_threads()) {
        const T v = i > j ? mb_zschur_reflected(Q, x[i]) : MAGMA_Z_MAKE(i == j, 0);
        MB_AT(V, i, j) = v;
        if (i >= j)
            x[i] = i == j ? Q.beta : v;
    }
    if (l == 0)
        tau[j] = Q.tau;
}

} // namespace

void mb_zgehrd_column(mb_call *call, const mb_zgehrd_panel *p, int j)
{
    launch(
        zgehrd_column_kernel,
        {unsigned(p->A.stack.count), unsigned(mb_min(mb_roundup(2 * p->V.m, WARP), MOST_THREADS))},
        call, *p, j);
}
