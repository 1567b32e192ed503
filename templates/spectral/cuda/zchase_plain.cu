// @precisions normal z -> s d c
#include "spectral/zchase.h"

#include "cuda/wide.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 128, COLUMNS = 4;

// A warp takes a few columns. A position's reflectors can all be applied before the next one's, the
// last sweep's first. So a window of rows slides upwards, and lane l has the one that is l
// modulo 32.
__global__ __launch_bounds__(THREADS) void zchase_plain_kernel(const Widened<T> *chased,
                                                               mb_zmatrix Z)
{
    const int lane = int(threadIdx.x) % WARP, n = int(Z.m);
    const int64_t left = grid_thread() / WARP * COLUMNS;
    const auto each_column = [&](int row, auto visit) {
#pragma unroll
        for (int c = 0; c < COLUMNS; c++)
            if (row < n && left + c < Z.n)
                visit(c, Z.data[row + (left + c) * Z.ld]);
    };
    await_inputs();
    for (int position = 0; position < mb_zchase_positions(n); position++) {
        const int first = 1 + position * MB_BAND;
        T window[COLUMNS] = {}, next[COLUMNS] = {};
#pragma unroll 2
        for (int top = n - 1; top >= first; top--) {
            const int i = (lane - top) & (WARP - 1);
            const T stored = converted<T>(chased[mb_zchase_place(n, position, top - first) + i]);
            if (top == n - 1 || top % WARP == WARP - 1)
                each_column(top / WARP * WARP + lane, [&](int c, T element) { next[c] = element; });
            if (i == 0)
                each_column(top + WARP, [&](int c, T &element) { element = window[c]; });
            const T tau = shuffle(stored, top % WARP), v = i > 0 ? stored : from_real<T>(1);
#pragma unroll
            for (int c = 0; c < COLUMNS; c++) {
                const T z = i > 0 ? window[c] : next[c];
                window[c] = multiply_add(-(tau * v), sum_lanes(conj(v) * z), z);
            }
        }
        each_column(first + ((lane - first) & (WARP - 1)),
                    [&](int c, T &element) { element = window[c]; });
    }
}

} // namespace

void mb_zchase_apply_plainly(mb_call *call, const double *reflectors, mb_zmatrix Z)
{
    launch(zchase_plain_kernel, {unsigned(mb_ceildiv(Z.n, THREADS / WARP * COLUMNS)), THREADS},
           call, reinterpret_cast<const Widened<T> *>(reflectors), Z);
}
