// Solves and inverses for factors whose rows a warp holds in registers.
// @precisions normal z -> s d c
#include "triangular/cuda/zfactors_small.cuh"

#include "blas/cuda/zsubstitute.cuh"

namespace
{

// The unknowns that are found at a time, whose columns of a triangle are loaded together.
constexpr int RUN = 8;

constexpr int THREADS = 128;
#if __CUDA_ARCH__ >= 800
constexpr int MOST_RESIDENT = 1280;
#else
constexpr int MOST_RESIDENT = 1024;
#endif

// The blocks that fit on a multiprocessor, if a thread keeps this many elements in registers.
// Without that bound, the rare solve_scaled() would set their number.
constexpr int blocks_with(int elements)
{
    const int fitting = 65536 / THREADS / (elements * int(sizeof(T)) / 4 + 19);
    return fitting < MOST_RESIDENT / THREADS ? fitting : MOST_RESIDENT / THREADS;
}

// One triangle, for the lanes from `first` on. Those that are done subtract zero.
template <bool FORWARD, int LANES, int WIDTH>
__device__ void substitute(const Row &own, mb_zdivisor divisor, int first, T (&x)[WIDTH])
{
    const auto [trans, diag] = FORWARD ? own.s.F.lower : own.s.F.upper;
    const bool conjugate = trans == MagmaConjTrans;
    const int64_t ld = own.s.F.A.ld, across = trans == MagmaNoTrans ? ld : 1;
    const T *next = own.factors + (trans == MagmaNoTrans ? own.row : own.row * ld) +
                    (FORWARD ? 0 : (own.n - 1) * across);
    const int steps = !own.exists ? 0 : FORWARD ? own.row : own.n - 1 - own.row;
    divisor = mb_zdivisor_conjugate_if(conjugate, divisor);
    // Where this overflows, so does the solution, which is then found anew.
    const T reciprocal = mb_zdivisor_estimate(from_real<T>(1), divisor);
    substitute_by_lanes<(LANES <= RUN ? LANES - 1 : RUN)>(
        x, LANES <= RUN ? 1 : own.n - 1, diag == MagmaUnit, divisor,
        [&](T y) { return y * reciprocal; },
        [&](int k) { return first + (FORWARD ? k : max(own.n - 1 - k, 0)); },
        [](int) { return true; },
        [&](int k) {
            const T *const from = next;
            next += FORWARD ? across : -across;
            return k < steps ? conj_if(conjugate, *from) : T{};
        });
}

// For few columns. LANES neighbouring lanes take WIDTH of them. Each has a row of those in
// registers, and passes its unknowns on by shuffles.
template <int LANES, int WIDTH>
__global__ __launch_bounds__(THREADS, blocks_with(RUN + WIDTH + 3)) void zfactors_rows_kernel(
    const __grid_constant__ Solves s, int64_t parts)
{
    using Group = Subwarp<LANES>;
    const int64_t item = Group::index(), whole = WIDTH == 1 ? item : item / parts,
                  member = mb_min(whole, s.B.stack.count - 1);
    const int row = Group::lane(), first = Group::first_lane(), n = int(s.B.m);
    await_inputs();
    Row own(s, member, WIDTH == 1 ? 0 : (item - whole * parts) * WIDTH, row, member == whole);
    const T diagonal = own.diagonal();
    const int partner = own.partner();
    own.find_origin([&](int k) { return __shfl_sync(ALL_LANES, partner, first + k); });
    T x[WIDTH];
#pragma unroll
    for (int j = 0; j < WIDTH; j++)
        x[j] = own.load(j);
    const mb_zdivisor divisor = own.divisor(diagonal);
    const Real weight = least_weight(s, LANES, diagonal);
    if (s.info)
        own.set_info(
            combine_lanes(LANES, diagonal == 0 ? row : n, [](int i, int j) { return min(i, j); }));
    substitute<true, LANES>(own, divisor, first, x);
    substitute<false, LANES>(own, divisor, first, x);

    const unsigned lanes = ALL_LANES >> (WARP - n) << first;
    const bool is_suspect = mb_zfactors_is_suspect(&s.F, abs1(diagonal), weight);
    unsigned unsound = 0;
#pragma unroll
    for (int j = 0; j < WIDTH; j++) {
        const unsigned large = __ballot_sync(ALL_LANES, mb_zfactors_is_large(x[j], weight)),
                       broken =
                           __ballot_sync(ALL_LANES, is_suspect || !mb_zfactors_is_finite(x[j]));
        if (large & lanes && !(broken & lanes))
            own.store(j, x[j]);
        else
            unsound |= 1 << j;
    }
    __syncwarp();
    if (unsound && own.exists && row == 0)
        solve_scaled(s, member, own.left, unsound);
}

template <int LANES>
void run_rows(mb_call *call, const Solves &s)
{
    // Eight lanes are quick enough for their start to count, which twice the columns share.
    constexpr int WIDEST = LANES == RUN && sizeof(T) < 16 ? 2 * WIDE : WIDE;
    const bool is_widest = mb_roundup(s.B.n, WIDE) % WIDEST == 0 && call->chunk_members > 1024;
    const int64_t parts = mb_ceildiv(s.B.n, is_widest ? WIDEST : WIDE);
    launch(s.B.n == 1  ? zfactors_rows_kernel<LANES, 1>
           : is_widest ? zfactors_rows_kernel<LANES, WIDEST>
                       : zfactors_rows_kernel<LANES, WIDE>,
           Subwarp<LANES>::grid(s.B.stack.count * parts, THREADS), call, s, parts);
}

} // namespace

bool mb_zfactors_small_cuda(mb_call *call, const mb_zfactors *F, mb_zmatrix B, magma_int_t *info)
{
    if (mb_zfactors_shared(call, F, B, info))
        return true;
    if (B.m > MB_FACTORS_SMALL)
        return false;
    (B.m <= 4    ? run_rows<4>
     : B.m <= 8  ? run_rows<8>
     : B.m <= 16 ? run_rows<16>
                 : run_rows<MB_FACTORS_SMALL>)(call, {*F, B, info});
    return true;
}
