// @precisions normal z -> s d c
#include "blas/zblas.h"

#include "cuda/elements.cuh"
#include "cuda/wide.cuh"

namespace
{

using T = magmaDoubleComplex;

// The first part of a product with reflectors has the largest terms, and comes last.
template <class Sum>
__global__ void zmatmul_parts_kernel(mb_zmatrix parts, T alpha, T beta, mb_zmatrix C)
{
    await_inputs();
    each_element(MagmaFull, C, [&](int64_t i, int64_t j, int64_t) {
        Sum sum = {};
#pragma unroll 8
        for (int64_t part = parts.stack.count - 1; part >= 0; part--)
            sum = sum + converted<Sum>(parts.data[i + j * parts.ld + part * parts.stack.stride]);
        T *const column = C.data + j * C.ld;
        column[i] = mb_zscaled_update(alpha, converted<T>(sum), beta, column, i);
    });
}

} // namespace

void mb_zmatmul_in_parts(mb_call *call, const mb_zmatmul_args *p, int64_t length)
{
    MB_SCOPE(call);
    const bool of_a = mb_transposes(p->transa), of_b = !mb_transposes(p->transb);
    const int64_t k = of_a ? p->A.m : p->A.n, whole = k / length, rest = k % length;
    const mb_zmatrix parts = mb_zmatrix_scratch_stack(call, p->C.m, p->C.n, whole + (rest > 0));
    const auto multiply = [&](int64_t first, int64_t terms, int64_t count) {
        if (terms > 0 && count > 0)
            mb_zmatmul_whole(call, p->transa, p->transb, MAGMA_Z_ONE,
                             mb_zmatrix_blocks(p->A, of_a, first * length, terms, count),
                             mb_zmatrix_blocks(p->B, of_b, first * length, terms, count),
                             MAGMA_Z_ZERO, mb_zmatrix_chunk(parts, {first, count, false}));
    };
    multiply(0, length, whole);
    multiply(whole, rest, 1);
    with_sum_type<T>(call, [&](auto sum) {
        launch(zmatmul_parts_kernel<decltype(sum)>, element_grid(p->C), call, parts, p->alpha,
               p->beta, p->C);
    });
}
