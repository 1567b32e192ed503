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

constexpr int GRAM_THREADS = 512, GRAM_SIDE = 4;

// A block takes a square of G, and its threads stride down the rows of E.
static __global__ __launch_bounds__(GRAM_THREADS) void gram_kernel(mb_zlarft_args H, int n,
                                                                   mb_zmatrix G)
{
    const int k = int(G.n), top = int(blockIdx.x) * GRAM_SIDE, left = int(blockIdx.y) * GRAM_SIDE;
    const bool by_columns = H.storev == MagmaColumnwise;
    const int64_t down = by_columns ? 1 : H.V.ld, across = by_columns ? H.V.ld : 1;
    await_inputs();
    if (H.direct == MagmaForward ? top < left : top > left)
        return;
    magmaDoubleComplex sums[GRAM_SIDE * GRAM_SIDE] = {};
#pragma unroll 2
    for (int l = int(threadIdx.x); l < n; l += GRAM_THREADS) {
        const auto element = [&](int j) {
            // A load that depends on a branch would wait for the one before.
            j = min(j, k - 1);
            const magmaDoubleComplex stored = H.V.data[l * down + j * across];
            const int past_one = H.direct == MagmaForward ? l - j : n - k + j - l;
            return past_one > 0 ? conj_if(!by_columns, stored) : MAGMA_Z_MAKE(past_one == 0, 0);
        };
        magmaDoubleComplex x[GRAM_SIDE], y[GRAM_SIDE];
#pragma unroll
        for (int s = 0; s < GRAM_SIDE; s++) {
            x[s] = conj(element(top + s));
            y[s] = element(left + s);
        }
#pragma unroll
        for (int s = 0; s < GRAM_SIDE * GRAM_SIDE; s++)
            sums[s] = multiply_add(x[s % GRAM_SIDE], y[s / GRAM_SIDE], sums[s]);
    }
    __shared__ magmaDoubleComplex of_warps[GRAM_THREADS / WARP][WARP];
    const int lane = int(threadIdx.x) % WARP;
    of_warps[threadIdx.x / WARP][lane] = sum_lanes_transposed(sums);
    __syncthreads();
    constexpr int LANES = WARP / (GRAM_SIDE * GRAM_SIDE); // that have the same sum
    const int i = top + lane / LANES % GRAM_SIDE, j = left + lane / LANES / GRAM_SIDE;
    if (threadIdx.x >= WARP || lane % LANES > 0 || i >= k || j >= k)
        return;
    magmaDoubleComplex sum = {};
    for (const auto &of_warp : of_warps)
        sum = sum + of_warp[lane];
    G.data[i + j * G.ld] = sum;
}

bool mb_zlarft_gram_cuda(mb_call *call, const mb_zlarft_args *H, mb_zmatrix G)
{
    const int64_t n = H->storev == MagmaColumnwise ? H->V.m : H->V.n;
    if (G.n > 64 || n > (G.n > 32 ? 4096 : 8192))
        return false;
    const auto squares = unsigned(mb_ceildiv(G.n, GRAM_SIDE));
    launch(gram_kernel, {dim3(squares, squares), GRAM_THREADS}, call, *H, int(n), G);
    return true;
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

constexpr int MOST_WARPS = 8;

// T(i, j) = -tau[j] * (the sum of T(i, l) G(l, j) over i <= l < j), so rows are independent, and
// each has a block. Its threads take a column each. They add the terms of earlier columns from
// memory, then finish in turn and pass their element on: by a shuffle, and to later warps through
// shared memory. G(l, j) is read as conj(G(j, l)), which coalesces. MagmaBackward is the same with
// every index counted from the end. blockIdx.y is the member.
static __global__ void __launch_bounds__(MOST_WARPS *WARP)
    from_gram_kernel(bool forward, mb_zmatrix Gs, mb_zvector taus, mb_zmatrix Ts, bool full)
{
    __shared__ magmaDoubleComplex passed[2][WARP];
    const int64_t i = blockIdx.x, k = Ts.n, ldg = Gs.ld, ldt = Ts.ld;
    const auto at = [=](int64_t index) { return forward ? index : k - 1 - index; };
    const magmaDoubleComplex zero = MAGMA_Z_ZERO;
    const int warp = int(threadIdx.x) / WARP, warps = int(blockDim.x) / WARP;
    await_inputs_for_both();
    const magmaDoubleComplex *G = mb_zmatrix_member(Gs, blockIdx.y),
                             *tau = mb_zvector_member(taus, blockIdx.y);
    magmaDoubleComplex *row = mb_zmatrix_member(Ts, blockIdx.y) + at(i);
    for (int64_t j = threadIdx.x; full && j < i; j += blockDim.x)
        row[at(j) * ldt] = zero;

    for (int64_t first = i; first < k; first += blockDim.x) {
        // Threads past the end repeat the last column, and do not store it.
        const int64_t j = mb_min(first + threadIdx.x, k - 1);
        const magmaDoubleComplex scale = -tau[at(j)], *gram = G + at(j);
        magmaDoubleComplex sum = j == i ? MAGMA_Z_NEG_ONE : zero, near[WARP];
#pragma unroll 8
        for (int64_t l = i; l < first; l++)
            sum = multiply_add(row[at(l) * ldt], conj(gram[at(l) * ldg]), sum);
        for (int turn = 0; turn < warps && first + turn * WARP < k; turn++) {
            const int64_t start = first + turn * WARP;
#pragma unroll
            for (int l = 0; l < WARP; l++)
                near[l] = warp >= turn && start + l < j ? conj(gram[at(start + l) * ldg]) : zero;
            if (warp == turn) {
#pragma unroll
                for (int l = 0; l < WARP; l++) {
                    const magmaDoubleComplex finished = shuffle(scale == 0 ? zero : scale * sum, l);
                    if (start + l < j)
                        sum = multiply_add(finished, near[l], sum);
                }
                const magmaDoubleComplex own = scale == 0 ? zero : scale * sum;
                passed[turn % 2][threadIdx.x % WARP] = own;
                if (first + threadIdx.x < k)
                    row[at(j) * ldt] = own;
            }
            __syncthreads();
            if (warp > turn)
#pragma unroll
                for (int l = 0; l < WARP; l++)
                    sum = multiply_add(passed[turn % 2][l], near[l], sum);
        }
    }
}

// The same sums for many small triangles, with a block for each and a thread for a row. Shared
// memory has G below the diagonal, and T from there on.
static __global__ void from_gram_small_kernel(bool forward, mb_zmatrix Gs, mb_zvector taus,
                                              mb_zmatrix Ts, bool full)
{
    const int i = int(threadIdx.x), k = int(Ts.n), ld = k | 1;
    const auto at = [=](int index) { return forward ? index : k - 1 - index; };
    const magmaDoubleComplex zero = MAGMA_Z_ZERO;
    magmaDoubleComplex *const both = dynamic_shared<magmaDoubleComplex>();
    await_inputs_for_both();
    const magmaDoubleComplex *G = mb_zmatrix_member(Gs, blockIdx.x) + at(i);
    for (int l = 0; l < i; l++)
        copy_async(both + i + l * ld, G + at(l) * Gs.ld, true);
    commit_copies();
    magmaDoubleComplex *const scales = both + k * ld, *const row = both + i;
    scales[i] = -mb_zvector_member(taus, blockIdx.x)[at(i)];
    await_copies<0>();
    __syncthreads();
    for (int j = 0; j < k; j++) {
        magmaDoubleComplex sum = j == i ? MAGMA_Z_NEG_ONE : zero;
#pragma unroll 8
        for (int l = i / WARP * WARP; l < j; l++)
            if (l >= i)
                sum = multiply_add(row[l * ld], conj(both[j + l * ld]), sum);
        const magmaDoubleComplex own = j < i || scales[j] == 0 ? zero : scales[j] * sum;
        if (j >= i)
            row[j * ld] = own;
        if (j >= i || full)
            mb_zmatrix_member(Ts, blockIdx.x)[at(i) + at(j) * Ts.ld] = own;
    }
}

void mb_zlarft_from_gram_cuda(mb_call *call, magma_direct_t direct, mb_zmatrix G, mb_zvector tau,
                              mb_zmatrix T, bool full)
{
    // Every way, a sum has the same order. Warps that wait for their turn would hold up many rows.
    const bool has_room = T.n * T.stack.count <= 4 * int64_t(device_of(call)->multiprocessors);
    const size_t bytes = sizeof *T.data * ((T.n | 1) + 1) * T.n,
                 most = device_of(call)->shared_bytes;
    const int64_t warps = has_room ? mb_min(MOST_WARPS, mb_ceildiv(T.n, WARP)) : 1;
    if (!has_room && T.stack.count > 1 && T.n <= 2 * int64_t(WARP) && bytes <= most)
        launch(from_gram_small_kernel,
               {.blocks = unsigned(T.stack.count),
                .threads = unsigned(T.n),
                .shared_bytes = bytes,
                .most_shared_bytes = most},
               call, direct == MagmaForward, G, tau, T, full);
    else
        launch(from_gram_kernel,
               {dim3(unsigned(T.n), unsigned(T.stack.count)), unsigned(warps * WARP)}, call,
               direct == MagmaForward, G, tau, T, full);
}
