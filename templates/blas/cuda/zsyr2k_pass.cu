// The rank-2k update as one product, [A B] [B A]^T, so that C is read once and written once.
// @precisions normal z -> s d c
#include "blas/cuda/zsyr2k.h"

#include "cuda/load.cuh"
#include "cuda/product.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr bool WIDEST = sizeof(T) == 16;
constexpr int THREADS = 256, HEIGHT = WIDEST ? 64 : 128, WIDTH = 64,
              DEPTH = std::is_same_v<T, double> ? 16 : 8, STAGES = DEPTH == 8 ? 3 : 2;
constexpr int WARPS_DOWN = HEIGHT / WARP, WARP_COLS = WIDTH / (THREADS / WARP / WARPS_DOWN);
using Product = WarpProduct<T, WARP_COLS>;

// ROWS rows of op(A) or op(B), DEPTH columns at a time.
template <int ROWS>
struct Slab {
    static constexpr int LD = ROWS + Product::PAD;
    T elements[DEPTH * LD];

    // Neighbouring threads take what is neighbouring in memory.
    template <bool TRANSPOSED>
    __device__ void request(const T *matrix, int64_t ld, int64_t top, int64_t rows, int64_t first,
                            int64_t k)
    {
        constexpr int RUN = TRANSPOSED ? DEPTH : ROWS, RUNS = THREADS / RUN;
        const int along = int(threadIdx.x) % RUN, across = int(threadIdx.x) / RUN;
        const int near_rows = int(mb_min(rows - top, ROWS)), near_k = int(mb_min(k - first, DEPTH));
        const T *from =
            matrix + (TRANSPOSED ? first + top * ld : top + first * ld) + along + across * ld;
#pragma unroll
        for (int e = 0; e < ROWS * DEPTH / THREADS; e++, from += RUNS * ld) {
            const int i = TRANSPOSED ? across + e * RUNS : along,
                      l = TRANSPOSED ? along : across + e * RUNS;
            copy_async(elements + i + l * LD, from, i < near_rows && l < near_k);
        }
    }
};

struct Stage {
    Slab<HEIGHT> p;
    Slab<WIDTH> q;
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
    bool hermitian;
};

// A block takes a tile of C, and each warp 32 rows of some of its columns. The factors come through
// shared memory, a few stages ahead, while the tile itself is on its way to L2.
//
// In a Hermitian update the halves have the scalars alpha and conj(alpha). The sums are turned by
// their ratio between the two, which is cheaper than scaling a factor.
template <bool TRANSPOSED>
__global__ __launch_bounds__(THREADS, 2) void zsyr2k_pass_kernel(const Operands a, T ratio)
{
    const int64_t top = int64_t(blockIdx.x) * HEIGHT, left = int64_t(blockIdx.y) * WIDTH;
    const bool lower = a.uplo == MagmaLower;
    await_inputs();
    if (lower ? top + HEIGHT <= left : top >= left + WIDTH)
        return;
    Stage *stages = dynamic_shared<Stage>();
    const int half = int(mb_ceildiv(a.k, DEPTH)), warp = int(threadIdx.x) / WARP;
    const int warp_top = warp % WARPS_DOWN * WARP, warp_left = warp / WARPS_DOWN * WARP_COLS;
    const auto request = [&](int step) {
        if (step < 2 * half) {
            const bool second = step >= half;
            const int64_t first = int64_t(second ? step - half : step) * DEPTH;
            Stage &stage = stages[step % STAGES];
            stage.p.request<TRANSPOSED>(second ? a.B : a.A, second ? a.ldb : a.lda, top, a.n, first,
                                        a.k);
            stage.q.request<TRANSPOSED>(second ? a.A : a.B, second ? a.lda : a.ldb, left, a.n,
                                        first, a.k);
        }
        commit_copies();
    };
    // The tile's own row and column numbers.
    const int rows = int(mb_min(a.n - top, HEIGHT)), cols = int(mb_min(a.n - left, WIDTH));
    const int diagonal = int(mb_max(-WIDTH, mb_min(left - top, HEIGHT)));
    const auto is_stored = [&](int i, int j) {
        return i < rows && j < cols && (lower ? i >= j + diagonal : i <= j + diagonal);
    };
    T *const tile = a.C + top + left * a.ldc;

    for (int step = 0; step < STAGES - 1; step++)
        request(step);
    constexpr int LINE = 128 / sizeof(T), LINES = HEIGHT / LINE;
    for (int line = int(threadIdx.x); line < LINES * WIDTH && a.beta != 0; line += THREADS)
        if (is_stored(line % LINES * LINE, line / LINES))
            prefetch_to_l2(tile + line % LINES * LINE + line / LINES * a.ldc);

    Product product = {};
    for (int step = 0; step < 2 * half; step++) {
        await_copies<STAGES - 2>();
        __syncthreads();
        request(step + STAGES - 1);
        if (is_complex<T> && step == half && ratio != 1)
            product.scale(ratio);
        const Stage &stage = stages[step % STAGES];
#pragma unroll
        for (int l = 0; l < DEPTH; l += 4)
            product.add_four<Slab<HEIGHT>::LD, Slab<WIDTH>::LD>(
                stage.p.elements + warp_top + l * Slab<HEIGHT>::LD,
                stage.q.elements + warp_left + l * Slab<WIDTH>::LD, a.hermitian && TRANSPOSED,
                a.hermitian && !TRANSPOSED);
    }

    const T alpha = conj_if(a.hermitian, a.alpha);
    constexpr int BATCH = Product::LANE_COLS / 2; // columns whose loads are in flight together
#pragma unroll
    for (int first = 0; first < Product::LANE_COLS; first += BATCH) {
        T old[BATCH][Product::LANE_ROWS];
#pragma unroll
        for (int c = 0; c < BATCH; c++)
#pragma unroll
            for (int r = 0; r < Product::LANE_ROWS; r++) {
                const int i = warp_top + Product::row(r), j = warp_left + Product::col(first + c);
                old[c][r] = a.beta != 0 && is_stored(i, j) ? __ldcs(tile + i + j * a.ldc) : T{};
            }
#pragma unroll
        for (int c = 0; c < BATCH; c++)
#pragma unroll
            for (int r = 0; r < Product::LANE_ROWS; r++) {
                const int i = warp_top + Product::row(r), j = warp_left + Product::col(first + c);
                const T sum = scaled(alpha, product.sums[first + c][r]) + scaled(a.beta, old[c][r]);
                if (is_stored(i, j))
                    __stcs(tile + i + j * a.ldc, real_if(a.hermitian && i == j + diagonal, sum));
            }
    }
}

} // namespace

void mb_zsyr2k_one_pass(mb_call *call, const mb_zsyr2k_args *a)
{
    const T phase = a->alpha / MAGMA_Z_ABS1(a->alpha),
            ratio = a->hermitian ? phase / conj(phase) : MAGMA_Z_ONE;
    const Grid grid = {
        dim3(unsigned(mb_ceildiv(a->C.n, HEIGHT)), unsigned(mb_ceildiv(a->C.n, WIDTH))), THREADS,
        STAGES * sizeof(Stage)};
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
                               .hermitian = a->hermitian};
    launch(a->trans == MagmaNoTrans ? zsyr2k_pass_kernel<false> : zsyr2k_pass_kernel<true>, grid,
           call, operands, ratio);
}
