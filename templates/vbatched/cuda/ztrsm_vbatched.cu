// The triangles are halved around a product. Below that, a block takes 32 systems of a member, and
// finds their unknowns tile by tile.
// @precisions normal z -> s d c
#include "blas/cuda/ztrsm.cuh"
#include "vbatched/cuda/zsubstitute_vbatched.cuh"

namespace
{

// Blocks on a multiprocessor. A SMALL triangle has one tile.
template <bool SMALL>
constexpr int RESIDENT = sizeof(T) == 16  ? 2 + 2 * SMALL
                         : sizeof(T) == 8 ? 4 + SMALL
                                          : 6 + 2 * SMALL;
// The second bounds the launches where the largest order is not known.
constexpr int64_t LEAST_PART = 128, MOST_HALVED = 1024;

struct Solves {
    int64_t count;
    Systems options;
    mb_zvbatched A, B;

    __device__ Systems member(int64_t k) const
    {
        Systems s = options;
        s.A = mb_zvbatched_member(A, k);
        s.B = mb_zvbatched_member(B, k);
        s.A.m = s.A.n = s.transposes_b ? s.B.m : s.B.n;
        s.rows = s.transposes_b ? s.B.n : s.B.m;
        return s;
    }
    __device__ int64_t tiles(int64_t k) const
    {
        const Systems s = member(k);
        return s.A.n > 0 ? mb_ceildiv(s.rows, TILE_SIDE) : 0;
    }
};

template <bool SMALL>
__global__ __launch_bounds__(TILE_THREADS,
                             RESIDENT<SMALL>) void ztrsm_vbatched_kernel(Solves a, TileList list)
{
    __shared__ Tile::Shared shared;
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t part) {
        const Systems s = a.member(k);
        const int64_t top = part * TILE_SIDE;
        const Strided<T> X = s.unknowns(0).block(top, 0, mb_min(s.rows - top, TILE_SIDE), s.A.n);
#pragma unroll 1
        for (int64_t j = 0; j < X.n; j += TILE_SIDE)
            if (s.alpha == 0)
                Tile{}.store(X.tile(0, j));
            else
                solve_tile<SMALL>(s.alpha, X, s.triangle(0), j, s.conjugate, s.unit, shared);
    });
}

// The triangles are cut as if they had this order. The last part takes all that is left.
void solve(mb_call *call, mb_ztrsm_vbatched_args a, int64_t order)
{
    const mb_ztrsm_args &o = a.options;
    const bool is_left = o.side == MagmaLeft, is_lower = o.uplo == MagmaLower;
    const int64_t systems = is_left ? a.max_n : a.max_m;
    const bool is_small = (is_left ? a.max_m : a.max_n) <= TILE_SIDE;
    if (order <= LEAST_PART || o.alpha == 0)
        return launch_on_tiles(
            is_small ? ztrsm_vbatched_kernel<true> : ztrsm_vbatched_kernel<false>,
            {TILE_THREADS, is_small ? RESIDENT<true> : RESIDENT<false>}, call,
            Solves{a.count, Systems(&o), a.A, a.B}, tiles_in(systems, TILE_SIDE));
    const int64_t cut = mb_first_part(order, LEAST_PART), orders[] = {cut, order - cut};
    mb_ztrsm_vbatched_args parts[] = {a, a};
    for (int part = 0; part < 2; part++) {
        const int64_t first = part * cut, count = part ? INT64_MAX : cut;
        parts[part].A = mb_zvbatched_block(a.A, first, first, count, count);
        parts[part].B = is_left ? mb_zvbatched_block(a.B, first, 0, count, INT64_MAX)
                                : mb_zvbatched_block(a.B, 0, first, INT64_MAX, count);
    }
    const mb_zvbatched beside = is_lower ? mb_zvbatched_block(a.A, cut, 0, INT64_MAX, cut)
                                         : mb_zvbatched_block(a.A, 0, cut, cut, INT64_MAX);
    const int later = is_left == (is_lower == (o.trans == MagmaNoTrans)), sooner = !later;
    const mb_zgemm_vbatched_args product = {.count = a.count,
                                            .max_m = is_left ? orders[later] : systems,
                                            .max_n = is_left ? systems : orders[later],
                                            .uplo = MagmaFull,
                                            .transa = is_left ? o.trans : MagmaNoTrans,
                                            .transb = is_left ? MagmaNoTrans : o.trans,
                                            .is_rank_2k = false,
                                            .hermitian = false,
                                            .alpha = MAGMA_Z_NEG_ONE,
                                            .beta = o.alpha,
                                            .A = is_left ? beside : parts[sooner].B,
                                            .B = is_left ? parts[sooner].B : beside,
                                            .C = parts[later].B};
    solve(call, parts[sooner], orders[sooner]);
    mb_zgemm_vbatched_cuda(call, &product);
    parts[later].options.alpha = MAGMA_Z_ONE;
    solve(call, parts[later], orders[later]);
}

} // namespace

void mb_ztrsm_vbatched_cuda(mb_call *call, const mb_ztrsm_vbatched_args *a)
{
    solve(call, *a, mb_min(a->options.side == MagmaLeft ? a->max_m : a->max_n, MOST_HALVED));
}
