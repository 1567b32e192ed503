// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/scalar.cuh"

using T = magmaDoubleComplex;

constexpr int HELD = 32 / sizeof(T); // elements whose loads are in flight together

// z may be y, which is not read for beta = 0.
static __global__ void zrescale_kernel(T beta, mb_zvector y, mb_zvector z)
{
    await_inputs();
    for (int64_t first = grid_thread(); first < z.n; first += HELD * grid_threads()) {
        T old[HELD];
#pragma unroll
        for (int e = 0; e < HELD; e++) {
            const int64_t i = first + e * grid_threads();
            old[e] = i < z.n && beta != 0 ? y.data[i * y.inc] : T{};
        }
#pragma unroll
        for (int e = 0; e < HELD; e++) {
            const int64_t i = first + e * grid_threads();
            if (i < z.n)
                z.data[i * z.inc] = beta != 0 ? scaled(beta, old[e]) : T{};
        }
    }
}

void mb_zrescale_cuda(mb_call *call, T beta, mb_zvector y, mb_zvector z)
{
    launch(zrescale_kernel, flat_grid(mb_ceildiv(z.n, HELD)), call, beta, y, z);
}
