// @precisions normal z -> s d c
#include "spectral/zband.h"

#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 128, LANES = 4, SLOTS = MB_BAND / LANES;

// T is never formed. Column j of V T is tau[j] times v_j less the earlier columns times G(:, j),
// which is a substitution along each row. Four lanes share a row, and each has every fourth
// element.
__global__ __launch_bounds__(THREADS) void zband_times_t_kernel(mb_zmatrix V, mb_zmatrix G,
                                                                mb_zvector tau, mb_zmatrix U)
{
    __shared__ T losses[MB_BAND][MB_BAND]; // [j][later] is tau[later] G(j, later), or 0
    const int k = int(V.n), lane = int(threadIdx.x) % LANES, first = int(threadIdx.x) % WARP - lane;
    const int64_t i = grid_thread() / LANES;
    await_inputs();
    T u[SLOTS];
#pragma unroll
    for (int s = 0; s < SLOTS; s++) {
        const int j = s * LANES + lane;
        u[s] = i < V.m && j < k ? tau.data[j] * V.data[i + j * V.ld] : T{};
    }
#pragma unroll
    for (int e = int(threadIdx.x); e < MB_BAND * MB_BAND; e += THREADS) {
        const int j = e / MB_BAND, later = e % MB_BAND;
        losses[j][later] =
            j < later && later < k ? tau.data[later] * conj(G.data[later + j * G.ld]) : T{};
    }
    __syncthreads();
#pragma unroll
    for (int j = 0; j < MB_BAND - 1; j++) {
        const T found = shuffle(u[j / LANES], first + j % LANES);
#pragma unroll
        for (int s = j / LANES; s < SLOTS; s++)
            u[s] = multiply_add(-found, losses[j][s * LANES + lane], u[s]);
    }
#pragma unroll
    for (int s = 0; s < SLOTS; s++)
        if (const int j = s * LANES + lane; i < V.m && j < k)
            U.data[i + j * U.ld] = u[s];
}

} // namespace

void mb_zband_times_t(mb_call *call, mb_zmatrix V, mb_zmatrix G, mb_zvector tau, mb_zmatrix U)
{
    launch(zband_times_t_kernel, {unsigned(mb_ceildiv(V.m * LANES, THREADS)), THREADS}, call, V, G,
           tau, U);
}
