// symm, hemm and gemm from the left for few columns, where reading A sets the time.
// @precisions normal z -> s d c
#include "blas/zblas3.h"

#include "cuda/product.cuh"
#include "cuda/shared_tile.cuh"
#include "cuda/wide.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 128, SIDE = THREADS, PACK = 16 / sizeof(T);

// A step takes DEPTH columns of a tile, and sums in a Sum. DEEP ones have fewer barriers, but z
// lacks the registers for them. The cards that sum in float have less shared memory.
template <class SumType, bool DEEP>
struct StepOf {
    using Sum = SumType;
    static constexpr int DEPTH = (DEEP ? 256 : 128) / sizeof(T), IN_TILE = SIDE / DEPTH,
                         STAGES = !DEEP && std::is_same_v<Sum, Widened<T>> ? 3 : 2,
                         RESIDENT = DEEP || is_complex<T> ? 2 : 3;
};

template <int COLS, int DEPTH>
struct Stage {
    union {
        SharedTile<T, SIDE, DEPTH, false> stored;
        SharedTile<T, SIDE, DEPTH, true> mirrored;
    };
    SharedTile<T, COLS, DEPTH, true> factor;
};

template <class Step, int COLS>
constexpr size_t SHARED_BYTES = Step::STAGES * sizeof(Stage<COLS, Step::DEPTH>);

struct Operands {
    bool is_general; // and then `hermitian` asks for the adjoint
    bool lower, hermitian;
    bool packed; // every column of A and B starts on a boundary of 16 bytes
    int64_t m, n, k;
    const T *A;
    int64_t lda;
    const T *B;
    int64_t ldb;
    T *shares; // of the product, m x n each
    int64_t lds;
    const int *has_equal_rows;
};

// Block (I, share) sums row I of A's tiles times B over a range of turns, and a warp has 32 of
// those rows. In turn t it takes tile (I, t - I), modulo the number of tiles. The block of that
// column then takes the same tile's mirror image, so the second to come finds it in L2: memory is
// read once, and no block has to add to another's rows. The diagonal tile's mirror image gets a
// last turn. A GENERAL matrix's tiles are taken in order.
template <class Step, int COLS, bool GENERAL, bool THREE>
__global__ __launch_bounds__(THREADS, Step::RESIDENT) void zsymm_thin_kernel(const Operands a)
{
    using Sum = typename Step::Sum;
    constexpr int STAGES = Step::STAGES, DEPTH = Step::DEPTH, STEPS = Step::IN_TILE;
    auto *stages = dynamic_shared<Stage<COLS, DEPTH>>();
    const int tiles = int(gridDim.x), own = int(blockIdx.x),
              all_steps = GENERAL ? int(mb_ceildiv(a.k, DEPTH)) : (tiles + 1) * STEPS;
    const int begin = int(blockIdx.y * all_steps / gridDim.y),
              end = int((blockIdx.y + 1) * all_steps / gridDim.y);
    const int64_t top = int64_t(own) * SIDE, left = int64_t(blockIdx.z) * COLS;
    const int rows = int(mb_min(a.m - top, SIDE)), cols = int(mb_min(a.n - left, COLS));
    const auto partner = [=](int step) {
        const int turn = step / STEPS;
        return GENERAL ? turn : turn == tiles ? own : turn - own + (turn < own ? tiles : 0);
    };
    const auto is_mirrored = [&](int step) {
        if (GENERAL)
            return a.hermitian;
        return step / STEPS == tiles || (a.lower ? partner(step) > own : partner(step) < own);
    };
    const auto request = [&](int step) {
        if (step < end) {
            auto &stage = stages[step % STAGES];
            const int64_t first = int64_t(partner(step)) * SIDE + step % STEPS * DEPTH;
            const int depth = int(mb_min(a.k - first, DEPTH)),
                      diagonal = int(mb_max(-DEPTH, mb_min(first - top, SIDE)));
            const int sign = a.lower != is_mirrored(step) ? 1 : -1;
            const auto exists = [=](int i, int l) {
                return i < rows && l < depth && (GENERAL || sign * (i - l - diagonal) > 0);
            };
            const auto all = [](int, int) { return true; };
            const bool is_whole =
                a.packed && rows == SIDE && depth == DEPTH && (GENERAL || partner(step) != own);
            if (is_whole && is_mirrored(step))
                stage.mirrored.template request<THREADS, PACK>(a.A, a.lda, top, first, all);
            else if (is_whole)
                stage.stored.template request<THREADS, PACK>(a.A, a.lda, top, first, all);
            else if (is_mirrored(step))
                stage.mirrored.template request<THREADS>(a.A, a.lda, top, first, exists);
            else
                stage.stored.template request<THREADS>(a.A, a.lda, top, first, exists);
            if (is_whole)
                stage.factor.template request<THREADS, PACK>(a.B, a.ldb, left, first,
                                                             [=](int j, int) { return j < cols; });
            else
                stage.factor.template request<THREADS>(
                    a.B, a.ldb, left, first, [=](int j, int l) { return j < cols && l < depth; });
        }
        commit_copies();
    };

    using Product = WarpProduct<Sum, COLS>;
    std::conditional_t<THREE, ThreeProducts<COLS>, Product> product = {};
    const int warp_top = int(threadIdx.x) / WARP * WARP;
    const auto add_to = [&](auto &sums, const auto &p, bool conjugate, const auto &q) {
#pragma unroll
        for (int first = 0; first < DEPTH; first += 4)
            sums.add_four(
                [&](int i, int l) {
                    return converted<Sum>(conj_if(conjugate, p(warp_top + i, first + l)));
                },
                [&](int j, int l) { return converted<Sum>(q(j, first + l)); });
    };
    // Float needs short chains to be as accurate as LAPACK.
    const auto add = [&](const auto &...factors) {
        if constexpr (std::is_same_v<Sum, Widened<T>>) {
            add_to(product, factors...);
        } else {
            Product part = {};
            add_to(part, factors...);
#pragma unroll
            for (int e = 0; e < Product::LANE_COLS * Product::LANE_ROWS; e++) {
                Sum &sum = product.sums[e / Product::LANE_ROWS][e % Product::LANE_ROWS];
                sum = sum + part.sum(e / Product::LANE_ROWS, e % Product::LANE_ROWS);
            }
        }
    };
    const auto add_steps = [&](int from, int to) {
#pragma unroll 1
        for (int step = from; step < to; step++) {
            await_copies<STAGES - 2>();
            __syncthreads();
            request(step + STAGES - 1);
            if (step < begin)
                continue;
            const auto &stage = stages[step % STAGES];
            if (is_mirrored(step))
                add(stage.mirrored, a.hermitian, stage.factor);
            else
                add(stage.stored, false, stage.factor);
        }
    };
    const auto store = [&](bool adds) {
        T *const share = a.shares + top + (left + blockIdx.y * a.n) * a.lds;
#pragma unroll
        for (int c = 0; c < Product::LANE_COLS; c++)
#pragma unroll
            for (int r = 0; r < Product::LANE_ROWS; r++)
                if (const int i = warp_top + Product::row(r), j = Product::col(c);
                    i < rows && j < cols) {
                    T &stored = share[i + j * a.lds];
                    stored = converted<T>(product.sum(c, r)) + (adds ? stored : T{});
                }
    };
    await_inputs();
    // Sums in double are accurate enough for s and c.
    if (std::is_same_v<T, Sum> && a.has_equal_rows && *a.has_equal_rows) {
#pragma unroll 1
        for (int first = begin; first < end; first += STEPS) {
            add_steps(first > begin ? first : begin - (STAGES - 1), min(first + STEPS, end));
            store(first > begin);
            product = {};
        }
    } else {
        add_steps(begin - (STAGES - 1), end);
        store(false);
    }
}

// A thread takes an element of C, and adds the shares to the product with a symmetric A's diagonal.
__global__ void zsymm_finish_kernel(const Operands a, int shares, T alpha, T beta, T *C,
                                    int64_t ldc)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < a.n; j += gridDim.y)
        for (int64_t i = grid_thread(); i < a.m; i += grid_threads()) {
            T sum =
                a.is_general ? T{} : real_if(a.hermitian, a.A[i + i * a.lda]) * a.B[i + j * a.ldb];
#pragma unroll 4
            for (int s = 0; s < shares; s++)
                sum = sum + a.shares[i + (j + s * a.n) * a.lds];
            T &c = C[i + j * ldc];
            c = scaled(alpha, sum) + scaled(beta, beta == 0 ? T{} : c);
        }
}

// The number of shares that takes the fewest steps in whole waves of blocks. A block's start and
// end count as 64 columns.
template <class Step>
int best_shares(int64_t all_steps, int64_t blocks, int64_t multiprocessors)
{
    const auto steps = [=](int shares) {
        return mb_ceildiv(blocks * shares, multiprocessors * Step::RESIDENT) *
               (mb_ceildiv(all_steps, shares) + 64 / Step::DEPTH);
    };
    int best = 1;
    for (int shares = 2; shares <= mb_min(MB_SYMM_MOST_SHARES, all_steps); shares++)
        best = steps(shares) < steps(best) ? shares : best;
    return best;
}

constexpr int FEW = 8, MANY = 32;

// With MagmaFull, A is general.
template <class Step>
void multiply(mb_call *call, bool hermitian, magma_uplo_t uplo, T alpha, mb_zmatrix A, mb_zmatrix B,
              T beta, mb_zmatrix C, const int *has_equal_rows)
{
    MB_SCOPE(call);
    const bool is_general = uplo == MagmaFull, is_few = C.n <= FEW && !is_general;
    const int64_t tiles = mb_ceildiv(C.m, SIDE), across = mb_ceildiv(C.n, MANY),
                  steps = is_general ? mb_ceildiv(B.m, Step::DEPTH) : (tiles + 1) * Step::IN_TILE;
    const int count = best_shares<Step>(steps, tiles * across, device_of(call)->multiprocessors);
    const mb_zmatrix shares = mb_zmatrix_scratch(call, C.m, count * C.n);
    const Operands operands = {.is_general = is_general,
                               .lower = uplo == MagmaLower,
                               .hermitian = hermitian,
                               .packed = is_packed(A) && is_packed(B),
                               .m = C.m,
                               .n = C.n,
                               .k = B.m,
                               .A = A.data,
                               .lda = A.ld,
                               .B = B.data,
                               .ldb = B.ld,
                               .shares = shares.data,
                               .lds = shares.ld,
                               .has_equal_rows = has_equal_rows};
    constexpr bool THREE = std::is_same_v<typename Step::Sum, double2>;
    launch(is_general       ? zsymm_thin_kernel<Step, MANY, true, THREE>
           : is_few         ? zsymm_thin_kernel<Step, FEW, false, false>
           : has_equal_rows ? zsymm_thin_kernel<Step, MANY, false, THREE>
                            : zsymm_thin_kernel<Step, MANY, false, false>,
           {dim3(unsigned(tiles), unsigned(count), unsigned(across)), THREADS,
            is_few ? SHARED_BYTES<Step, FEW> : SHARED_BYTES<Step, MANY>},
           call, operands);
    launch(zsymm_finish_kernel, matrix_grid(C.m, C.n), call, operands, count, alpha, beta, C.data,
           C.ld);
}

// Calls run() with the step that suits the card. Deep ones pay if two blocks fit.
template <class Run>
void with_step(const mb_call *call, Run run)
{
    using Deep = StepOf<Widened<T>, sizeof(T) < 16>;
    if (!mb_has_fast_fp64(call))
        run(StepOf<T, false>{});
    else if (2 * SHARED_BYTES<Deep, MANY> < size_t(device_of(call)->shared_bytes))
        run(Deep{});
    else
        run(StepOf<Widened<T>, false>{});
}

} // namespace

bool mb_zsymm_thin_fits(const mb_call *call)
{
    size_t bytes = 0;
    with_step(call, [&](auto step) { bytes = SHARED_BYTES<decltype(step), MANY>; });
    return bytes <= size_t(device_of(call)->shared_bytes);
}

void mb_zsymm_thin(mb_call *call, bool hermitian, magma_uplo_t uplo, T alpha, mb_zmatrix A,
                   mb_zmatrix B, T beta, mb_zmatrix C, const int *has_equal_rows)
{
    with_step(call, [&](auto step) {
        multiply<decltype(step)>(call, hermitian, uplo, alpha, A, B, beta, C, has_equal_rows);
    });
}

void mb_zmatmul_thin(mb_call *call, bool adjoint, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C,
                     const int *has_equal_rows)
{
    mb_zsymm_thin(call, adjoint, MagmaFull, MAGMA_Z_ONE, A, B, MAGMA_Z_ZERO, C, has_equal_rows);
}
