// The rank-2k update as one product, [A B] [B A]^T, so that C is read once and written once.
// @precisions normal z -> s d c
#include "blas/cuda/zsyr2k.h"

#include "cuda/load.cuh"
#include "cuda/product.cuh"
#include "cuda/shared_tile.cuh"
#include "cuda/wide.cuh"

namespace
{

using T = magmaDoubleComplex;

// A block's threads, the order of its tile of C, and the blocks on a multiprocessor. A stage holds
// DEPTH columns of the factors.
template <int THREADS_, int SIDE_, int DEPTH_, int STAGES_, int BLOCKS_>
struct Shape {
    static constexpr int THREADS = THREADS_, SIDE = SIDE_, DEPTH = DEPTH_, STAGES = STAGES_,
                         BLOCKS = BLOCKS_;
};
constexpr bool WIDEST = sizeof(T) == 16;
using Large = Shape<is_complex<T> ? 256 : 128, 64, 16, WIDEST ? 2 : 3, is_complex<T> ? 2 : 4>;
// A small C has too few large tiles to fill the card.
using Small = Shape<128, 32, WIDEST ? 16 : 32, 3, 4>;

// Rows of op(A) and op(B).
template <class S, bool TRANSPOSED>
struct Stage {
    SharedTile<T, S::SIDE, S::DEPTH, TRANSPOSED> p, q;
};

// Given the whole views instead, nvcc makes a kernel that is 7% slower.
struct Operands {
    magma_uplo_t uplo;
    int64_t n, k;
    T alpha;
    const T *A;
    int64_t lda;
    const T *B;
    int64_t ldb;
    T beta, *C;
    int64_t ldc;
    bool packed; // every column of A and B starts on a boundary of 16 bytes
    int64_t stride_A, stride_B, stride_C;
};

// scaled() for each, with one branch for all.
template <int N>
__device__ inline void scale_all(T scale, T (&values)[N])
{
    if (imag(scale) == 0)
#pragma unroll
        for (T &value : values)
            value = real(scale) * value;
    else
#pragma unroll
        for (T &value : values)
            value = scale * value;
}

// C = alpha product + beta C, for a warp's elements.
template <class Product, class IsStored, class IsReal>
__device__ inline void update(const Product &product, T alpha, T beta, T *C, int64_t ld,
                              IsStored is_stored, IsReal is_real)
{
    constexpr int ROWS = Product::LANE_ROWS, ALL = Product::LANE_COLS * ROWS;
    constexpr int BATCH = ALL > 8 ? ALL / 2 : ALL; // elements whose loads are in flight together
#pragma unroll
    for (int first = 0; first < ALL; first += BATCH) {
        const auto each_stored = [&](auto visit) {
#pragma unroll
            for (int e = 0; e < BATCH; e++)
                if (const int i = Product::row(e % ROWS), j = Product::col((first + e) / ROWS);
                    is_stored(i, j))
                    visit(e, C + j * ld + i, is_real(i, j));
        };
        T sums[BATCH], old[BATCH] = {};
        if (beta != 0)
            each_stored([&](int e, const T *element, bool) { old[e] = __ldcs(element); });
#pragma unroll
        for (int e = 0; e < BATCH; e++)
            sums[e] = converted<T>(product.sums[(first + e) / ROWS][e % ROWS]);
        scale_all(alpha, sums);
        scale_all(beta, old);
        each_stored([&](int e, T *element, bool real) {
            __stcs(element, real_if(real, sums[e] + old[e]));
        });
    }
}

// The tiles of a triangle are dealt to a rectangular grid, a long and a short column to each row.
// Returns false for the spare blocks, which an odd number of columns leaves.
__device__ inline bool find_tile(int tiles, bool lower, int &row, int &column)
{
    const int x = int(blockIdx.x), y = int(blockIdx.y), other = tiles - 1 - y;
    const bool is_first = y + x < tiles;
    row = is_first ? y + x : x - 1;
    column = is_first ? y : other;
    if (!lower) {
        row = tiles - 1 - row;
        column = tiles - 1 - column;
    }
    return is_first || other > y;
}

// A block takes a tile of C, and each warp 32 rows of some of its columns. The factors come through
// shared memory, a few stages ahead. A real tile is fetched into L2 during the last two steps; for
// a complex one that gains nothing.
//
// In a Hermitian update the halves have the scalars alpha and conj(alpha). Between the halves, the
// sums are multiplied by the ratio of the two, which is cheaper than scaling a factor. blockIdx.z
// is the member of a strided stack.
template <class S, class Sum, bool TRANSPOSED, bool HERMITIAN>
__global__ __launch_bounds__(S::THREADS, S::BLOCKS) void zsyr2k_pass_kernel(Operands a, Sum ratio)
{
    constexpr int THREADS = S::THREADS, SIDE = S::SIDE, DEPTH = S::DEPTH, STAGES = S::STAGES;
    constexpr int WARPS_DOWN = SIDE / WARP, WARP_COLS = SIDE / (THREADS / WARP / WARPS_DOWN);
    using Product = WarpProduct<Sum, WARP_COLS>;
    a.A += blockIdx.z * a.stride_A;
    a.B += blockIdx.z * a.stride_B;
    a.C += blockIdx.z * a.stride_C;
    const bool lower = a.uplo == MagmaLower;
    int row = 0, column = 0;
    const bool has_tile = find_tile(int(gridDim.x) - 1, lower, row, column);
    const int64_t top = int64_t(row) * SIDE, left = int64_t(column) * SIDE;
    await_inputs();
    if (!has_tile)
        return;
    auto *stages = dynamic_shared<Stage<S, TRANSPOSED>>();
    const int half = int(mb_ceildiv(a.k, DEPTH)), warp = int(threadIdx.x) / WARP;
    const int warp_top = warp % WARPS_DOWN * WARP, warp_left = warp / WARPS_DOWN * WARP_COLS;
    // The tile's own row and column numbers.
    const int rows = int(mb_min(a.n - top, SIDE)), cols = int(mb_min(a.n - left, SIDE));
    const bool is_whole = rows == SIDE && cols == SIDE;
    const auto request = [&](int step) {
        if (step < 2 * half) {
            const bool second = step >= half;
            const int64_t first = int64_t(second ? step - half : step) * DEPTH;
            const int depth = int(mb_min(a.k - first, DEPTH));
            auto &stage = stages[step % STAGES];
            const T *p = second ? a.B : a.A, *q = second ? a.A : a.B;
            const int64_t ldp = second ? a.ldb : a.lda, ldq = second ? a.lda : a.ldb;
            if (a.packed && is_whole && depth == DEPTH) {
                constexpr int PACK = 16 / sizeof(T);
                const auto all = [](int, int) { return true; };
                stage.p.template request<THREADS, PACK>(p, ldp, top, first, all);
                stage.q.template request<THREADS, PACK>(q, ldq, left, first, all);
            } else {
                stage.p.template request<THREADS>(
                    p, ldp, top, first, [=](int i, int l) { return i < rows && l < depth; });
                stage.q.template request<THREADS>(
                    q, ldq, left, first, [=](int j, int l) { return j < cols && l < depth; });
            }
        }
        commit_copies();
    };
    const int diagonal = row == column ? 0 : lower ? -SIDE : SIDE;
    const auto is_stored = [&](int i, int j) {
        return i < rows && j < cols && (lower ? i >= j + diagonal : i <= j + diagonal);
    };
    T *const tile = a.C + top + left * a.ldc;

    for (int step = 0; step < STAGES - 1; step++)
        request(step);
    const auto prefetch_tile = [&] {
        constexpr int LINE = 128 / sizeof(T), LINES = SIDE / LINE;
        for (int line = int(threadIdx.x); line < LINES * SIDE; line += THREADS)
            if (is_stored(line % LINES * LINE, line / LINES))
                prefetch_to_l2(tile + line % LINES * LINE + line / LINES * a.ldc);
    };

    Product product = {};
    for (int step = 0; step < 2 * half; step++) {
        await_copies<STAGES - 2>();
        __syncthreads();
        request(step + STAGES - 1);
        if (!is_complex<T> && step == 2 * half - 2 && a.beta != 0)
            prefetch_tile();
        if (HERMITIAN && step == half && ratio != 1)
            product.scale(ratio);
        const auto &stage = stages[step % STAGES];
#pragma unroll
        for (int first = 0; first < DEPTH; first += 4)
            product.add_four(
                [&](int i, int l) {
                    return converted<Sum>(
                        conj_if(HERMITIAN && TRANSPOSED, stage.p(warp_top + i, first + l)));
                },
                [&](int j, int l) {
                    return converted<Sum>(
                        conj_if(HERMITIAN && !TRANSPOSED, stage.q(warp_left + j, first + l)));
                });
    }

    const T alpha = conj_if(HERMITIAN, a.alpha);
    T *const own = tile + warp_top + warp_left * a.ldc;
    if (!is_whole || row == column)
        update(
            product, alpha, a.beta, own, a.ldc,
            [&](int i, int j) { return is_stored(warp_top + i, warp_left + j); },
            [&](int i, int j) { return HERMITIAN && warp_top + i == warp_left + j + diagonal; });
    else
        update(
            product, alpha, a.beta, own, a.ldc, [](int, int) { return true; },
            [](int, int) { return false; });
}

template <class S, class Sum, bool HERMITIAN>
auto kernel_for(magma_trans_t trans)
{
    return trans == MagmaNoTrans ? zsyr2k_pass_kernel<S, Sum, false, HERMITIAN>
                                 : zsyr2k_pass_kernel<S, Sum, true, HERMITIAN>;
}

template <class S, class Sum>
void run(mb_call *call, const mb_zsyr2k_args *a)
{
    const T phase = a->alpha / MAGMA_Z_ABS1(a->alpha),
            ratio = a->hermitian ? phase / conj(phase) : MAGMA_Z_ONE;
    const auto tiles = unsigned(mb_ceildiv(a->C.n, S::SIDE));
    Grid grid = {dim3(tiles + 1, (tiles + 1) / 2, unsigned(a->C.stack.count)), S::THREADS,
                 S::STAGES *
                     (a->trans == MagmaNoTrans ? sizeof(Stage<S, false>) : sizeof(Stage<S, true>))};
    if (std::is_same_v<S, Small>)
        spread_evenly(grid, int64_t(tiles) * (tiles + 1) / 2 * a->C.stack.count, device_of(call));
    const Operands operands = {.uplo = a->uplo,
                               .n = a->C.n,
                               .k = mb_zsyr2k_rank(a),
                               .alpha = a->alpha,
                               .A = a->A.data,
                               .lda = a->A.ld,
                               .B = a->B.data,
                               .ldb = a->B.ld,
                               .beta = a->beta,
                               .C = a->C.data,
                               .ldc = a->C.ld,
                               .packed = is_packed(a->A) && is_packed(a->B),
                               .stride_A = a->A.stack.stride,
                               .stride_B = a->B.stack.stride,
                               .stride_C = a->C.stack.stride};
    launch(a->hermitian ? kernel_for<S, Sum, is_complex<T>>(a->trans)
                        : kernel_for<S, Sum, false>(a->trans),
           grid, call, operands, converted<Sum>(ratio));
}

} // namespace

void mb_zsyr2k_one_pass(mb_call *call, const mb_zsyr2k_args *a)
{
    const bool is_small =
        a->C.stack.count == 1 && mb_zsyr2k_is_small(a->C.n, mb_zsyr2k_rank(a), mb_call_arch(call));
    const bool fits =
        Large::STAGES * sizeof(Stage<Large, true>) <= size_t(device_of(call)->shared_bytes);
    if (!std::is_same_v<T, Widened<T>> && !mb_has_fast_fp64(call))
        run<Large, T>(call, a);
    else
        (is_small || !fits ? run<Small, Widened<T>> : run<Large, Widened<T>>)(call, a);
}
