// A block takes a square tile of C, and each warp 32 rows of some of its columns. The next columns
// of the factors are on their way to shared memory while these are multiplied. The bits do not
// depend on the tile's side.
// @precisions normal z -> s d c
#include "vbatched/zvbatched.h"

#include "cuda/elimination.cuh"
#include "cuda/shared_tile.cuh"
#include "cuda/tile_list.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int COLS = sizeof(T) == 16 ? 16 : 32, RESIDENT_THREADS = 512;
// Of the steps of four columns. One of them is long enough without the tensor cores.
constexpr int UNROLLED = sizeof(magma_zreal_t) == sizeof(double) ? 4 : 1;
using Product = WarpProduct<T, COLS>;

// The rows of a factor that go with a tile.
struct Factor {
    const T *data;
    int64_t ld;
    int rows;
    bool is_transposed, is_conjugated;
};

__device__ Factor factor_of(const mb_zmatrix &A, int64_t top, int rows, bool transposed,
                            bool conjugated)
{
    return {A.data + top * (transposed ? A.ld : 1), A.ld, rows, transposed, conjugated};
}

// Some columns of a factor, in the order that they have in global memory.
template <int SIDE, int DEPTH>
union Buffer {
    SharedTile<T, SIDE, DEPTH, false> plain;
    SharedTile<T, SIDE, DEPTH, true> transposed;

    // Each order gets its own code, in which the places of the elements are constants.
    template <class Visit>
    __device__ void as_stored(const Factor &F, Visit visit)
    {
        if (F.is_transposed)
            visit(transposed);
        else
            visit(plain);
    }

    // Those from `first` on, of which `left` exist.
    template <int THREADS>
    __device__ void request(const Factor &F, int64_t first, int left)
    {
        as_stored(F, [&](auto &tile) {
            tile.template request<THREADS>(F.data, F.ld, 0, first,
                                           [&](int i, int l) { return i < F.rows && l < left; });
        });
    }
};

template <int SIDE>
struct Products : mb_zgemm_vbatched_args {
    static constexpr int DEPTH = SIDE == WARP ? 8 : COLS / 2, THREADS = SIDE * SIDE / COLS,
                         RESIDENT = RESIDENT_THREADS / THREADS;
    struct Stage {
        Buffer<SIDE, DEPTH> p, q;
    };

    bool transposes_a, transposes_b, conjugates_a, conjugates_b;

    __device__ int64_t tiles(int64_t k) const
    {
        const mb_zmatrix own = mb_zvbatched_member(C, k);
        return mb_ceildiv(own.m, SIDE) * mb_ceildiv(own.n, SIDE);
    }
};

template <int SIDE>
__device__ int warp_top()
{
    return int(threadIdx.x) / WARP % (SIDE / WARP) * WARP;
}

template <int SIDE>
__device__ int warp_left()
{
    return int(threadIdx.x) / SIDE * COLS;
}

// Adds P Q^T, for factors with so many columns.
template <int SIDE>
__device__ void add(Product &product, const Factor &P, const Factor &Q, int64_t columns)
{
    using Stage = typename Products<SIDE>::Stage;
    constexpr int DEPTH = Products<SIDE>::DEPTH, THREADS = Products<SIDE>::THREADS;
    Stage *const stages = dynamic_shared<Stage>();
    const bool has_work = warp_top<SIDE>() < P.rows && warp_left<SIDE>() < Q.rows;
    const auto multiply = [&](const auto &p, const auto &q) {
#pragma unroll UNROLLED
        for (int k = 0; k < DEPTH; k += 4)
            product.add_four(
                [&](int i, int l) {
                    return conj_if(P.is_conjugated, p(warp_top<SIDE>() + i, k + l));
                },
                [&](int j, int l) {
                    return conj_if(Q.is_conjugated, q(warp_left<SIDE>() + j, k + l));
                });
    };
    int next = 0;
#pragma unroll 1
    for (int64_t first = 0; first < columns + DEPTH; first += DEPTH, next ^= 1) {
        if (first < columns) {
            const int left = int(mb_min(columns - first, DEPTH));
            stages[next].p.template request<THREADS>(P, first, left);
            stages[next].q.template request<THREADS>(Q, first, left);
        }
        commit_copies();
        Stage &ready = stages[next ^ 1];
        if (first > 0 && has_work)
            ready.p.as_stored(P, [&](const auto &p) {
                ready.q.as_stored(Q, [&](const auto &q) { multiply(p, q); });
            });
        await_copies<0>();
        __syncthreads();
    }
}

// The tile C becomes alpha times the product, plus beta C. Only its part `uplo` is written, and
// its diagonal is real in a Hermitian one.
template <int SIDE>
__device__ void store(const Product &product, T alpha, T beta, const Strided<T> &C,
                      magma_uplo_t uplo, bool hermitian)
{
#pragma unroll
    for (int c = 0; c < Product::LANE_COLS; c++) {
        const int j = warp_left<SIDE>() + Product::col(c), begin = int(mb_rows_begin(uplo, C.m, j)),
                  end = j < C.n ? int(mb_rows_end(uplo, C.m, j)) : 0;
        T old[Product::LANE_ROWS];
#pragma unroll
        for (int r = 0; r < Product::LANE_ROWS; r++) {
            const int i = warp_top<SIDE>() + Product::row(r);
            old[r] = i >= begin && i < end && beta != 0 ? C(i, j) : T{};
        }
#pragma unroll
        for (int r = 0; r < Product::LANE_ROWS; r++) {
            const int i = warp_top<SIDE>() + Product::row(r);
            const bool is_real = hermitian && uplo != MagmaFull && i == j;
            if (i >= begin && i < end)
                C(i, j) = real_if(is_real, scaled(alpha, product.sum(c, r)) +
                                               scaled(beta, real_if(is_real, old[r])));
        }
    }
}

template <int SIDE>
__global__
__launch_bounds__(Products<SIDE>::THREADS, Products<SIDE>::RESIDENT) void zgemm_vbatched_kernel(
    const __grid_constant__ Products<SIDE> a, TileList list)
{
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t tile) {
        const mb_zmatrix A = mb_zvbatched_member(a.A, k), C = mb_zvbatched_member(a.C, k);
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): an empty member has no tile
        const int64_t down = mb_ceildiv(C.m, SIDE), i = tile % down * SIDE, j = tile / down * SIDE,
                      columns = a.transposes_a ? A.m : A.n;
        const int m = int(mb_min(C.m - i, SIDE)), n = int(mb_min(C.n - j, SIDE));
        const bool adds = columns > 0 && a.alpha != 0;
        if ((a.uplo == MagmaLower && i < j) || (a.uplo == MagmaUpper && i > j) ||
            (!adds && a.beta == 1))
            return;
        // The two terms of a rank-2k update have different scalars, so each is stored by itself.
        const int terms = adds && a.is_rank_2k ? 2 : 1;
#pragma unroll 1
        for (int term = 0; term < terms; term++) {
            Product product = {};
            if (adds)
                add<SIDE>(product,
                          factor_of(mb_zvbatched_member(term ? a.B : a.A, k), i, m, a.transposes_a,
                                    a.conjugates_a),
                          factor_of(mb_zvbatched_member(term ? a.A : a.B, k), j, n, !a.transposes_b,
                                    a.conjugates_b),
                          columns);
            store<SIDE>(product, adds ? conj_if(term && a.hermitian, a.alpha) : from_real<T>(0),
                        term ? from_real<T>(1) : a.beta,
                        strided(mb_zvbatched_member(a.C, k), false).block(i, j, m, n),
                        i == j ? a.uplo : MagmaFull, a.hermitian);
        }
    });
}

template <int SIDE>
void run(mb_call *call, const mb_zgemm_vbatched_args &a)
{
    using Job = Products<SIDE>;
    launch_on_tiles(zgemm_vbatched_kernel<SIDE>,
                    {Job::THREADS, Job::RESIDENT, 2 * sizeof(typename Job::Stage)}, call,
                    Job{a, mb_transposes(a.transa), mb_transposes(a.transb),
                        mb_conjugates(a.transa), mb_conjugates(a.transb)},
                    tiles_in(a.max_m, SIDE) * tiles_in(a.max_n, SIDE));
}

} // namespace

// Narrow members would leave most warps of a large tile idle.
void mb_zgemm_vbatched_cuda(mb_call *call, const mb_zgemm_vbatched_args *a)
{
    (mb_min(a->max_m, a->max_n) <= WARP ? run<WARP> : run<2 * WARP>)(call, *a);
}
