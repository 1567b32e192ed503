// A block takes a square tile of C, and each warp 32 rows of some of its columns. The next columns
// of the factors are on their way to shared memory while these are multiplied. The bits do not
// depend on the tile's side.
// @precisions normal z -> s d c
#include "vbatched/zvbatched.h"

#include <algorithm>

#include "cuda/elimination.cuh"
#include "cuda/shared_tile.cuh"
#include "cuda/tile_list.cuh"
#include "cuda/wide.cuh"

namespace
{

using T = magmaDoubleComplex;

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

// The products are summed as Sums.
template <class Sum, int SIDE>
struct Products : mb_zgemm_vbatched_args {
    static constexpr int COLS = sizeof(Sum) == 16 ? 16 : 32, THREADS = SIDE * SIDE / COLS,
                         RESIDENT = 512 / THREADS, DEPTH = SIDE == WARP || sizeof(T) == 16 ? 8 : 16;
    // Of the steps of four columns. One of them is long enough without the tensor cores.
    static constexpr int UNROLLED = sizeof(real(Sum{})) == sizeof(double) ? 4 : 1;
    using Product = WarpProduct<Sum, COLS>;
    struct Stage {
        Buffer<SIDE, DEPTH> p, q;
    };
    // Within a block's share of an H100's shared memory, and the 64 KB of any card.
    static constexpr int STAGES =
        std::clamp(std::min(216 / RESIDENT, 62) * 1024 / int(sizeof(Stage)), 2, 4);

    bool transposes_a, transposes_b, conjugates_a, conjugates_b;

    // A triangle has its longer side in full, and its tiles count along that.
    __device__ int64_t tiles(int64_t k) const
    {
        const mb_zmatrix own = mb_zvbatched_member(C, k);
        const int64_t down = mb_ceildiv(own.m, SIDE), across = mb_ceildiv(own.n, SIDE),
                      fewer = uplo == MagmaFull ? 0 : mb_min(down, across);
        return down * across - fewer * (fewer - 1) / 2;
    }

    struct Corner {
        int64_t i, j;
    };
    __device__ Corner corner_of(const mb_zmatrix &own, int64_t tile) const
    {
        const int64_t length = mb_ceildiv(uplo == MagmaUpper ? own.n : own.m, SIDE);
        if (uplo == MagmaFull)
            // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): an empty member has no tile
            return {tile % length * SIDE, tile / length * SIDE};
        int64_t line = 0;
        for (; tile >= length - line; line++)
            tile -= length - line;
        const int64_t near = line * SIDE, far = near + tile * SIDE;
        return uplo == MagmaLower ? Corner{far, near} : Corner{near, far};
    }
};

// A warp's part of a tile.
template <class Sum, int SIDE>
struct Part {
    using Job = Products<Sum, SIDE>;
    using Product = typename Job::Product;

    int top, left;
    Product product;

    // Adds P Q^T, for factors with so many columns.
    __device__ void add(const Factor &P, const Factor &Q, int64_t columns)
    {
        constexpr int DEPTH = Job::DEPTH, STAGES = Job::STAGES, AHEAD = (STAGES - 1) * DEPTH;
        auto *const stages = dynamic_shared<typename Job::Stage>();
        const bool has_work = top < P.rows && left < Q.rows;
        const auto multiply = [&](const auto &p, const auto &q) {
#pragma unroll Job::UNROLLED
            for (int k = 0; k < DEPTH; k += 4)
                product.add_four(
                    [&](int i, int l) {
                        return converted<Sum>(conj_if(P.is_conjugated, p(top + i, k + l)));
                    },
                    [&](int j, int l) {
                        return converted<Sum>(conj_if(Q.is_conjugated, q(left + j, k + l)));
                    });
        };
        int next = 0;
#pragma unroll 1
        for (int64_t first = 0; first < columns + AHEAD; first += DEPTH) {
            if (first < columns) {
                const int existing = int(mb_min(columns - first, DEPTH));
                stages[next].p.template request<Job::THREADS>(P, first, existing);
                stages[next].q.template request<Job::THREADS>(Q, first, existing);
            }
            commit_copies();
            next = next + 1 < STAGES ? next + 1 : 0;
            if (first >= AHEAD && has_work)
                stages[next].p.as_stored(P, [&](const auto &p) {
                    stages[next].q.as_stored(Q, [&](const auto &q) { multiply(p, q); });
                });
            await_copies<STAGES - 2>();
            __syncthreads();
        }
    }

    // The tile C becomes alpha times the product, or the `conjugate` of that, plus beta C. Only its
    // part `uplo` is written, and its diagonal is real in a Hermitian one.
    __device__ void store(T alpha, bool conjugate, T beta, const Strided<T> &C, magma_uplo_t uplo,
                          bool hermitian) const
    {
#pragma unroll
        for (int c = 0; c < Product::LANE_COLS; c++) {
            const int j = left + Product::col(c), begin = int(mb_rows_begin(uplo, C.m, j)),
                      end = j < C.n ? int(mb_rows_end(uplo, C.m, j)) : 0;
            T old[Product::LANE_ROWS];
#pragma unroll
            for (int r = 0; r < Product::LANE_ROWS; r++) {
                const int i = top + Product::row(r);
                old[r] = i >= begin && i < end && beta != 0 ? C(i, j) : T{};
            }
#pragma unroll
            for (int r = 0; r < Product::LANE_ROWS; r++) {
                const int i = top + Product::row(r);
                const bool is_real = hermitian && uplo != MagmaFull && i == j;
                const T term = conj_if(conjugate, scaled(alpha, converted<T>(product.sum(c, r))));
                if (i >= begin && i < end)
                    C(i, j) = real_if(is_real, term + scaled(beta, real_if(is_real, old[r])));
            }
        }
    }
};

template <class Sum, int SIDE>
__global__
__launch_bounds__(Products<Sum, SIDE>::THREADS,
                  Products<Sum, SIDE>::RESIDENT) void zgemm_vbatched_kernel(const __grid_constant__
                                                                                Products<Sum, SIDE>
                                                                                    a,
                                                                            TileList list)
{
    using Job = Products<Sum, SIDE>;
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t tile) {
        const mb_zmatrix A = mb_zvbatched_member(a.A, k), C = mb_zvbatched_member(a.C, k);
        const typename Job::Corner at = a.corner_of(C, tile);
        const int64_t columns = a.transposes_a ? A.m : A.n;
        const int m = int(mb_min(C.m - at.i, SIDE)), n = int(mb_min(C.n - at.j, SIDE));
        const bool adds = columns > 0 && a.alpha != 0;
        if (!adds && a.beta == 1)
            return;
        // The warps take the parts in turn, or those at the edges would idle on the same cores.
        const int place = int((threadIdx.x / WARP + unsigned(k + tile)) % (Job::THREADS / WARP));
        Part<Sum, SIDE> part = {
            place % (SIDE / WARP) * WARP, place / (SIDE / WARP) * Job::COLS, {}};
        // The two terms of a rank-2k update have different scalars, so each is stored by itself. On
        // the diagonal, the second is the first's mirror image.
        const int terms = adds && a.is_rank_2k ? 2 : 1;
#pragma unroll 1
        for (int term = 0; term < terms; term++) {
            const bool mirrors = term && at.i == at.j;
            if (mirrors) {
                __syncthreads();
            } else if (adds) {
                part.product = {};
                part.add(factor_of(mb_zvbatched_member(term ? a.B : a.A, k), at.i, m,
                                   a.transposes_a, a.conjugates_a),
                         factor_of(mb_zvbatched_member(term ? a.A : a.B, k), at.j, n,
                                   !a.transposes_b, a.conjugates_b),
                         columns);
            }
            const magma_uplo_t other = a.uplo == MagmaLower ? MagmaUpper : MagmaLower;
            part.store(adds ? conj_if(term && !mirrors && a.hermitian, a.alpha) : from_real<T>(0),
                       mirrors && a.hermitian, term ? from_real<T>(1) : a.beta,
                       strided(mb_zvbatched_member(a.C, k), mirrors).block(at.i, at.j, m, n),
                       at.i != at.j ? MagmaFull
                       : mirrors    ? other
                                    : a.uplo,
                       a.hermitian);
        }
    });
}

template <class Sum, int SIDE>
void run(mb_call *call, const mb_zgemm_vbatched_args &a)
{
    using Job = Products<Sum, SIDE>;
    launch_on_tiles(zgemm_vbatched_kernel<Sum, SIDE>,
                    {Job::THREADS, Job::RESIDENT, Job::STAGES * sizeof(typename Job::Stage)}, call,
                    Job{a, mb_transposes(a.transa), mb_transposes(a.transb),
                        mb_conjugates(a.transa), mb_conjugates(a.transb)},
                    tiles_in(a.max_m, SIDE) * tiles_in(a.max_n, SIDE));
}

} // namespace

// Narrow members would leave most warps of a large tile idle.
void mb_zgemm_vbatched_cuda(mb_call *call, const mb_zgemm_vbatched_args *a)
{
    with_sum_type<T>(call, [&](auto sum) {
        using Sum = decltype(sum);
        (mb_min(a->max_m, a->max_n) <= WARP ? run<Sum, WARP> : run<Sum, 2 * WARP>)(call, *a);
    });
}
