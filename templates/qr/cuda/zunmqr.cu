// @precisions normal z -> s d c
#include "qr/zqr.h"

#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int ROWS = MB_UNMQR_SMALL_ROWS / WARP, WARPS = 4, BATCH = 4;

// A warp keeps a column of C in registers, and applies the reflectors one by one. They are fetched
// a few at a time, since each step is shorter than a load.
__global__ __launch_bounds__(WARPS *WARP) void zunmqr_small_kernel(bool adjoint, mb_zreflectors H,
                                                                   mb_zmatrix C)
{
    const int lane = int(threadIdx.x) % WARP, m = int(C.m), k = int(H.A.n);
    const int64_t column = grid_thread() / WARP;
    const bool ascending = adjoint == (H.direct == MagmaForward);
    await_inputs();
    if (column >= C.n)
        return;
    T c[ROWS], *const stored = C.data + lane + column * C.ld;
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        c[r] = r * WARP + lane < m ? stored[r * WARP] : T{};
    for (int first = 0; first < k; first += BATCH) {
        T v[BATCH][ROWS], tau[BATCH];
#pragma unroll
        for (int b = 0; b < BATCH; b++) {
            const int step = min(first + b, k - 1), j = ascending ? step : k - 1 - step;
            tau[b] = first + b < k ? conj_if(adjoint, H.tau.data[j]) : T{};
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                v[b][r] = r * WARP + lane < m
                              ? mb_zlarft_element(H.direct, MagmaColumnwise, m, k, H.A.data, H.A.ld,
                                                  r * WARP + lane, j)
                              : T{};
        }
#pragma unroll
        for (int b = 0; b < BATCH; b++) {
            if (tau[b] == 0)
                continue;
            T sum = {};
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                sum = multiply_add(conj(v[b][r]), c[r], sum);
            const T loss = -tau[b] * sum_lanes(sum);
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                c[r] = multiply_add(v[b][r], loss, c[r]);
        }
    }
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        if (r * WARP + lane < m)
            stored[r * WARP] = c[r];
}

} // namespace

void mb_zunmqr_small_cuda(mb_call *call, magma_trans_t trans, mb_zreflectors H, mb_zmatrix C)
{
    launch(zunmqr_small_kernel, {unsigned(mb_ceildiv(C.n, WARPS)), WARPS * WARP}, call,
           trans != MagmaNoTrans, H, C);
}
