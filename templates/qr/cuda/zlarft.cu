// @precisions normal z -> s d c
#include "qr/zqr.h"

#include "cuda/scalar.cuh"

// Neighbouring threads take neighbouring rows of E, so the stores coalesce.
static __global__ void expand_kernel(magma_direct_t direct, magma_storev_t storev, int64_t n,
                                     int64_t k, const magmaDoubleComplex *V, int64_t ldv,
                                     magmaDoubleComplex *E, int64_t lde)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < k; j += gridDim.y)
        for (int64_t i = grid_thread(); i < n; i += grid_threads())
            E[i + j * lde] = mb_zlarft_element(direct, storev, n, k, V, ldv, i, j);
}

void mb_zlarft_expand_cuda(mb_call *call, magma_direct_t direct, magma_storev_t storev,
                           mb_zmatrix V, mb_zmatrix E)
{
    launch(expand_kernel, matrix_grid(E.m, E.n), call, direct, storev, E.m, E.n, V.data, V.ld,
           E.data, E.ld);
}

// Likewise.
static __global__ void split_kernel(magma_direct_t direct, mb_zmatrix V, mb_zmatrix S, int64_t rows)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < S.n; j += gridDim.y)
        for (int64_t i = grid_thread(); i < rows; i += grid_threads())
            mb_zlarft_split_at(direct, &V, &S, rows, i, j);
}

void mb_zlarft_split_cuda(mb_call *call, magma_direct_t direct, mb_zmatrix V, mb_zmatrix S)
{
    launch(split_kernel, matrix_grid(S.m / 3, S.n), call, direct, V, S, S.m / 3);
}

// T(i, j) = -tau[j] * (the sum of T(i, l) G(l, j) over i <= l < j), so rows are independent, and
// each has a block of one warp. The lanes take 32 columns at a time: they add the terms of earlier
// columns from memory, then finish in turn and pass their element on by a shuffle. G(l, j) is read
// as conj(G(j, l)), which coalesces. MagmaBackward is the same with every index counted from the
// end.
static __global__ void __launch_bounds__(WARP)
    from_gram_kernel(bool forward, int64_t k, const magmaDoubleComplex *G, int64_t ldg,
                     const magmaDoubleComplex *tau, magmaDoubleComplex *T, int64_t ldt, bool full)
{
    const auto at = [=](int64_t index) { return forward ? index : k - 1 - index; };
    const int64_t i = blockIdx.x;
    const magmaDoubleComplex zero = MAGMA_Z_ZERO;
    magmaDoubleComplex *row = T + at(i);
    await_inputs();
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
    launch(from_gram_kernel, {unsigned(T.n), WARP}, call, direct == MagmaForward, T.n, G.data, G.ld,
           tau.data, T.data, T.ld, full);
}
