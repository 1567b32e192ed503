// A reflector from the right in two passes: w = C v, and then C -= tau w v^H. A block could hold
// only short pieces of long rows, and those cost more than reading C again.
// @precisions normal z -> s d c
#include "qr/cuda/zlarf.h"

#include "cuda/elements.cuh"
#include "cuda/scalar.cuh"
#include "matvec/zmatvec.h"

namespace
{

using T = magmaDoubleComplex;

constexpr int HELD = 64 / sizeof(T); // elements of a row whose loads are in flight together

// The last columns come first, since the product has left them in L2.
__global__ void zlarf_update_kernel(const mb_zlarf_args a, const T *w, unsigned blocks_down)
{
    const int64_t block = gridDim.x - 1 - blockIdx.x;
    const int64_t i = block % blocks_down * blockDim.x + threadIdx.x,
                  first = (block / blocks_down * blockDim.y + threadIdx.y) * HELD;
    await_inputs();
    const T tau = conj_if(a.conjugate_tau, *a.tau);
    if (tau == 0 || i >= a.C.m)
        return;
    T *const row = a.C.data + i, c[HELD], u[HELD];
#pragma unroll
    for (int e = 0; e < HELD; e++) {
        const int64_t j = first + e;
        c[e] = j < a.C.n ? __ldcg(row + j * a.C.ld) : T{};
        u[e] = j < a.C.n ? conj(a.v.data[j * a.v.inc]) : T{};
    }
    const T factor = -tau * w[i];
#pragma unroll
    for (int e = 0; e < HELD; e++)
        if (first + e < a.C.n)
            __stcg(row + (first + e) * a.C.ld, multiply_add(u[e], factor, c[e]));
}

} // namespace

void mb_zlarf_twice(mb_call *call, const mb_zlarf_args *a)
{
    MB_SCOPE(call);
    const mb_zvector w = mb_zvector_scratch(call, a->C.m);
    const mb_zgemv_args product = {MagmaNoTrans, MAGMA_Z_ONE, MAGMA_Z_ZERO, a->C, a->v, w, w,
                                   false};
    mb_zgemv(call, &product);
    const dim3 threads = element_grid(a->C).threads;
    const int64_t down = mb_ceildiv(a->C.m, threads.x),
                  across = mb_ceildiv(a->C.n, int64_t(threads.y) * HELD);
    launch(zlarf_update_kernel, {unsigned(down * across), threads}, call, *a, w.data,
           unsigned(down));
}
