// The chase has no time to make a reflector's tau fit its rounded v. The error of a few ulps in
// each of n^2 / 64 reflectors would be most of what their product lacks in orthogonality.
// @precisions normal z -> s d c
#include "spectral/zchase.h"

#include "cuda/launch.cuh"
#include "cuda/reflector.cuh"
#include "qr/zqr.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int LANES = 8, THREADS = 256;

// Eight lanes take a reflector. It is unitary if |tau|^2 |v|^2 = 2 Re tau. The squares of v's
// leading bits are summed apart, and exactly.
__global__ void zchase_tau_kernel(T *reflectors, int64_t count)
{
    const int lane = int(threadIdx.x) % LANES;
    const int64_t number = grid_thread() / LANES;
    T *const stored = reflectors + mb_min(number, count - 1) * MB_BAND;
    Real exact = 0, rest = 0;
    await_inputs();
#pragma unroll
    for (int first = 0; first < MB_BAND; first += LANES) {
        const T v = first + lane > 0 ? stored[first + lane] : from_real<T>(1),
                leading = mb_zlarft_leading_bits(v);
        exact = add_square(leading, exact);
        rest += real(conj(v - leading) * (v + leading));
    }
    exact = sum_lanes<1, LANES>(exact);
    rest = sum_lanes<1, LANES>(rest);
    if (lane > 0 || number >= count || *stored == 0)
        return;
    const T tau = *stored;
    const Real x = real(tau), y = imag(tau),
               excess = fma(x, rest, fma(x, exact, Real(-2))) + y * y * (exact + rest) / x;
    *stored = multiply_add(-excess / 2, tau, tau);
}

} // namespace

void mb_zchase_refine_tau(mb_call *call, T *reflectors, int64_t n)
{
    const int64_t count = mb_zchase_elements(n) / MB_BAND;
    launch(zchase_tau_kernel, {unsigned(mb_ceildiv(count * LANES, THREADS)), THREADS}, call,
           reflectors, count);
}
