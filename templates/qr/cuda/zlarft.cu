// @precisions normal z -> s d c
#include "qr/zqr.h"

#include "cuda/elements.cuh"
#include "cuda/scalar.cuh"

static __global__ void expand_kernel(magma_direct_t direct, magma_storev_t storev, mb_zmatrix V,
                                     mb_zmatrix E)
{
    await_inputs();
    each_element(MagmaFull, E, [&](int64_t i, int64_t j, int64_t k) {
        mb_zmatrix_member(E, k)[i + j * E.ld] =
            mb_zlarft_element(direct, storev, E.m, E.n, mb_zmatrix_member(V, k), V.ld, i, j);
    });
}

void mb_zlarft_expand_cuda(mb_call *call, magma_direct_t direct, magma_storev_t storev,
                           mb_zmatrix V, mb_zmatrix E)
{
    launch(expand_kernel, element_grid(E), call, direct, storev, V, E);
}

// `high` is the first third of S.
static __global__ void split_kernel(magma_direct_t direct, mb_zmatrix V, mb_zmatrix high)
{
    await_inputs();
    each_element(MagmaFull, high, [&](int64_t i, int64_t j, int64_t k) {
        const mb_zmatrix from = mb_zmatrix_alone(V, k), to = mb_zmatrix_alone(high, k);
        mb_zlarft_split_at(direct, &from, &to, high.m, i, j);
    });
}

void mb_zlarft_split_cuda(mb_call *call, magma_direct_t direct, mb_zmatrix V, mb_zmatrix S)
{
    const mb_zmatrix high = mb_zmatrix_block(S, 0, 0, S.m / 3, S.n);
    launch(split_kernel, element_grid(high), call, direct, V, high);
}

// T(i, j) = -tau[j] * (the sum of T(i, l) G(l, j) over i <= l < j), so rows are independent, and
// each has a block of one warp. The lanes take 32 columns at a time: they add the terms of earlier
// columns from memory, then finish in turn and pass their element on by a shuffle. G(l, j) is read
// as conj(G(j, l)), which coalesces. MagmaBackward is the same with every index counted from the
// end. blockIdx.y is the member.
static __global__ void __launch_bounds__(WARP)
    from_gram_kernel(bool forward, mb_zmatrix Gs, mb_zvector taus, mb_zmatrix Ts, bool full)
{
    const int64_t i = blockIdx.x, k = Ts.n, ldg = Gs.ld, ldt = Ts.ld;
    const auto at = [=](int64_t index) { return forward ? index : k - 1 - index; };
    const magmaDoubleComplex zero = MAGMA_Z_ZERO;
    await_inputs_for_both();
    const magmaDoubleComplex *G = mb_zmatrix_member(Gs, blockIdx.y),
                             *tau = mb_zvector_member(taus, blockIdx.y);
    magmaDoubleComplex *row = mb_zmatrix_member(Ts, blockIdx.y) + at(i);
    for (int64_t j = threadIdx.x; full && j < i; j += WARP)
        row[at(j) * ldt] = zero;

    for (int64_t first = i; first < k; first += WARP) {
        // Lanes past the end repeat the last column, and do not store it.
        const int64_t j = mb_min(first + threadIdx.x, k - 1);
        const magmaDoubleComplex scale = -tau[at(j)], *gram = G + at(j);
        magmaDoubleComplex sum = j == i ? MAGMA_Z_NEG_ONE : zero, near[WARP];
#pragma unroll
        for (int l = 0; l < WARP; l++)
            near[l] = first + l < j ? conj(gram[at(first + l) * ldg]) : zero;
#pragma unroll 8
        for (int64_t l = i; l < first; l++)
            sum = multiply_add(row[at(l) * ldt], conj(gram[at(l) * ldg]), sum);
#pragma unroll
        for (int l = 0; l < WARP; l++) {
            const magmaDoubleComplex finished = shuffle(scale == 0 ? zero : scale * sum, l);
            if (first + l < j)
                sum = multiply_add(finished, near[l], sum);
        }
        if (first + threadIdx.x < k)
            row[at(j) * ldt] = scale == 0 ? zero : scale * sum;
        __syncthreads();
    }
}

void mb_zlarft_from_gram_cuda(mb_call *call, magma_direct_t direct, mb_zmatrix G, mb_zvector tau,
                              mb_zmatrix T, bool full)
{
    launch(from_gram_kernel, {dim3(unsigned(T.n), unsigned(T.stack.count)), WARP}, call,
           direct == MagmaForward, G, tau, T, full);
}
