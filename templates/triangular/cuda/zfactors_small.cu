// Solves and inverses for small factors, in one launch.
// @precisions normal z -> s d c
#include "/work/gpu/X.h"
#include "blas/cuda/zsubstitute.cuh"
#include "blas/cuda/zsubstitute_shared.cuh"
#include "triangular/zfactors_scaled.h"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;

using Real = magma_zreal_t;

struct Solves {
    mb_zfactors F;
    mb_zmatrix B;
    magma_int_t *info;
};

// One thread solves anew for the columns from `left` on whose bits are set. Out of line, this costs
// its callers no registers on their usual way.
__device__ __noinline__ void solve_scaled(const Solves &s, int64_t member, int64_t left,
                                          unsigned columns)
{
    for (int64_t j = left; j < s.B.n && columns; j++, columns >>= 1) {
        if (columns % 2 == 0)
            continue;
        T *const x = mb_zmatrix_member(s.B, member) + j * s.B.ld;
        for (int i = 0; i < s.B.m && s.info; i++)
            x[i] = from_real<T>(i == j ? 1 : 0);
        mb_zfactors_solve_scaled({0, 1}, &s.F, member, x);
    }
}

// One row of a member's A, and of its B from column `left` on: what a thread moves to and from
// memory.
struct Row {
    const Solves &s;
    const int64_t member, left;
    const int row, n = int(s.B.m);
    const bool exists, swaps_last = mb_zfactors_swaps_last(&s.F);
    const T *const factors = mb_zmatrix_member(s.F.A, member);
    T *const columns = mb_zmatrix_member(s.B, member) + left * s.B.ld;
    int origin = row; // the row of A that the swaps brought to this one
    bool is_valid = true;

    __device__ Row(const Solves &s, int64_t member, int64_t left, int row, bool member_exists)
        : s(s), member(member), left(left), row(row), exists(member_exists && row < n)
    {
    }

    __device__ int partner()
    {
        const magma_int_t pivot =
            exists && s.F.has_pivots ? mb_integers_member(s.F.pivots, member)[row] : row + 1;
        is_valid = !exists || mb_is_pivot(pivot, n);
        return is_valid ? int(pivot) - 1 : row;
    }

    template <class Partner>
    __device__ void find_origin(Partner partner_of)
    {
        for (int k = s.F.has_pivots ? n - 1 : -1; k >= 0; k--) {
            const int p = partner_of(k);
            origin = origin == k ? p : origin == p ? k : origin;
        }
    }

    __device__ T diagonal() const
    {
        return exists ? factors[row * (s.F.A.ld + 1)] : from_real<T>(1);
    }

    // A pivot out of range spoils the solution as a zero would.
    __device__ mb_zdivisor divisor(T diagonal) const
    {
        return mb_zdivisor_exact(is_valid ? diagonal : T{});
    }

    __device__ T load(int j) const
    {
        if (s.info)
            return from_real<T>(origin == left + j ? 1 : 0);
        return exists && left + j < s.B.n ? columns[(swaps_last ? row : origin) + j * s.B.ld] : T{};
    }

    __device__ void store(int j, T x) const
    {
        if (exists && left + j < s.B.n)
            columns[(swaps_last ? origin : row) + j * s.B.ld] = x;
    }

    __device__ void set_info(int first_zero) const
    {
        if (exists && row == 0 && left == 0)
            s.info[member] = first_zero < n ? first_zero + 1 : 0;
    }
};

__device__ Real least_weight(const Solves &s, int lanes, T diagonal)
{
    return combine_lanes(lanes, mb_zfactors_weight(&s.F, diagonal), Smaller{});
}

constexpr int THREADS = 128, WIDE = 4;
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

// A group's part of shared memory. The padding spreads transposed accesses over the banks.
struct Layout {
    int rows, width, a_ld, x_ld;
    int64_t x, divisors, weights, partners, origins, flags, bytes;

    Layout(int64_t n, int64_t width)
        : rows(int(mb_roundup(n, RUN))), width(int(width)), a_ld(rows + 16 / int(sizeof(T))),
          x_ld(int(width) | 1), x(sizeof(T) * a_ld * n), divisors(x + sizeof(T) * x_ld * rows),
          weights(divisors + sizeof(mb_zdivisor) * rows),
          partners(weights + sizeof(Real) * mb_ceildiv(n, WARP)),
          origins(partners + sizeof(int) * n), flags(origins + sizeof(int) * n),
          bytes(mb_roundup(flags + 1 + width, 16))
    {
    }
};

// Both triangles, from this thread's slice of its row of A. Of Cholesky's factor, one is the
// other's mirror image.
__device__ void load_triangles(const Row &own, int slice, int slices, T *a, int ld)
{
    constexpr int BATCH = sizeof(T) == 16 ? RUN : 2 * RUN;
    const mb_zfactors &F = own.s.F;
    const bool transposed = F.lower.trans != MagmaNoTrans, mirrors = F.lower.trans != F.upper.trans;
    const int begin = mirrors && transposed ? own.row : 0,
              end = mirrors && !transposed ? own.row + 1 : own.n;
    for (int left = slice * BATCH; left < own.n; left += slices * BATCH) {
        T held[BATCH];
#pragma unroll
        for (int e = 0, k = left; e < BATCH; e++, k++)
            held[e] = own.exists && k >= begin && k < end ? own.factors[own.row + k * F.A.ld] : T{};
#pragma unroll
        for (int e = 0, k = left; e < BATCH; e++, k++) {
            if (k >= begin && k < end && (mirrors || transposed))
                a[k + own.row * ld] = conj_if(mirrors || F.lower.trans == MagmaConjTrans, held[e]);
            if (k >= begin && k < end && (mirrors || !transposed))
                a[own.row + k * ld] = held[e];
        }
    }
}

// For many columns, or more rows than a warp has lanes. A group has op(A) and some columns in
// shared memory. To load and store them, its threads form slices, each of which has a thread for
// every row.
__global__ __launch_bounds__(MOST_THREADS,
                             2) void zfactors_shared_kernel(const __grid_constant__ Solves s,
                                                            const ThreadGroups groups,
                                                            const Layout at, int64_t parts)
{
    const ThreadGroup group(groups);
    const int n = int(s.B.m), slices = group.size / at.rows, slice = group.thread / at.rows,
              row = group.thread - slice * at.rows;
    const bool has_row = slice < slices && row < n, is_first = slice == 0 && row < n;
    char *const memory = dynamic_shared<char>() + group.place * int(at.bytes);
    T *const a = reinterpret_cast<T *>(memory);
    const SharedColumns x = {reinterpret_cast<T *>(memory + at.x), n, at.width, at.x_ld};
    auto *const divisors = reinterpret_cast<mb_zdivisor *>(memory + at.divisors);
    Real *const weights = reinterpret_cast<Real *>(memory + at.weights); // the least in each warp
    int *const partners = reinterpret_cast<int *>(memory + at.partners),
               *const origins = reinterpret_cast<int *>(memory + at.origins);
    bool *const has_suspect = reinterpret_cast<bool *>(memory + at.flags), *const is_sound =
                                                                               has_suspect + 1;
    await_inputs();
    Row own(s, group.index / parts, group.index % parts * at.width, row, group.exists);
    const T diagonal = own.diagonal();
    const int partner = own.partner();
    if (has_row)
        load_triangles(own, slice, slices, a, at.a_ld);
    if (is_first) {
        partners[row] = partner;
        divisors[row] = own.divisor(diagonal);
    } else if (slice == 0) {
        for (int k = 0; k < n; k++)
            a[row + k * at.a_ld] = T{};
    }
    Real least = least_weight(s, group.lanes, diagonal);
    if (is_first && row % WARP == 0)
        weights[row / WARP] = least;
    if (group.thread == 0)
        *has_suspect = false;
    group.sync();
    for (int warp = 0; warp * WARP < n; warp++)
        least = fmin(least, weights[warp]);
    if (is_first) {
        if (mb_zfactors_is_suspect(&s.F, abs1(diagonal), least))
            *has_suspect = true;
        own.find_origin([&](int k) { return partners[k]; });
        origins[row] = own.origin;
    }
    group.sync();
    own.origin = row < n ? origins[row] : row;
    if (slice < slices)
#pragma unroll 8
        for (int j = slice; j < at.width; j += slices)
            x(row, j) = own.load(j);
    group.sync();

    const auto factors = [&](int top, int k) {
        return *reinterpret_cast<const Run *>(a + k * at.a_ld + top);
    };
    substitute_in_shared<true>(group, x, s.F.lower.diag == MagmaUnit, factors, [&](int k) {
        return mb_zdivisor_conjugate_if(s.F.lower.trans == MagmaConjTrans, divisors[k]);
    });
    substitute_in_shared<false>(group, x, s.F.upper.diag == MagmaUnit, factors, [&](int k) {
        return mb_zdivisor_conjugate_if(s.F.upper.trans == MagmaConjTrans, divisors[k]);
    });
    if (group.thread < at.width)
        is_sound[group.thread] =
            mb_zfactors_is_sound(n, &x(0, group.thread), at.x_ld, *has_suspect ? 0 : least);
    group.sync();
    if (has_row)
#pragma unroll 8
        for (int j = slice; j < at.width; j += slices)
            if (is_sound[j])
                own.store(j, x(row, j));
    if (s.info && group.thread < WARP) {
        int first_zero = n;
        for (int k = group.thread; k < n; k += group.lanes)
            first_zero = min(first_zero, a[k * (at.a_ld + 1)] == 0 ? k : n);
        first_zero = combine_lanes(group.lanes, first_zero, [](int i, int j) { return min(i, j); });
        if (slice == 0)
            own.set_info(first_zero);
    }
    if (group.exists && group.thread < at.width && !is_sound[group.thread])
        solve_scaled(s, own.member, own.left + group.thread, 1);
}

// Up to a warp's rows, the kernel in registers is faster unless there are columns enough to fill
// the card.
bool suits_shared(const mb_call *call, mb_zmatrix B)
{
    const int64_t all =
        (MAGMA_Z_IS_COMPLEX ? 2 : 1) * B.n * mb_max(B.stack.count, call->chunk_members);
    return B.m > MB_FACTORS_SMALL ? B.m <= XX(FN, 192)
                                  : B.m > XX(FM, RUN) && B.n > XX(FW, WIDE) &&
                                        all > mb_tuned(MB_GETRS_COLUMNS, mb_call_arch(call));
}

// Returns false if too few columns fit beside the factors.
bool run_shared(mb_call *call, const Solves &s)
{
    const mb_device *device = device_of(call);
    const int64_t n = s.B.m, members = mb_max(s.B.stack.count, call->chunk_members),
                  room = (device->shared_bytes - Layout(n, 0).bytes) /
                             (mb_roundup(n + 1, RUN) * int64_t(sizeof(T))) -
                         1,
                  wanted = mb_min(ThreadGroups(n, 1).size,
                                  mb_max(RUN, s.B.n * members / device->multiprocessors));
    if (room < mb_min(s.B.n, WARP))
        return false;
    const int64_t parts = mb_ceildiv(s.B.n, mb_min(room, wanted));
    const Layout at(n, mb_ceildiv(s.B.n, parts));
    const int64_t threads =
        mb_min(mb_min(threads_to_fill(call, XX(FT, 768), at.bytes, members * parts), MOST_THREADS),
               mb_max(at.width, 2 * RUN) * (at.rows / RUN));
    const ThreadGroups groups(mb_max(mb_max(at.rows, at.width), n <= XX(FS, WARP) ? 0 : threads),
                              s.B.stack.count * parts);
    Grid grid = groups.grid(at.bytes * groups.in_block());
    grid.most_shared_bytes = device->shared_bytes;
    if (grid.shared_bytes > grid.most_shared_bytes)
        return false;
    launch(zfactors_shared_kernel, grid, call, s, groups, at, parts);
    return true;
}

} // namespace

bool mb_zfactors_small_cuda(mb_call *call, const mb_zfactors *F, mb_zmatrix B, magma_int_t *info)
{
    const Solves s = {*F, B, info};
    if (suits_shared(call, B) && run_shared(call, s))
        return true;
    if (B.m > MB_FACTORS_SMALL)
        return false;
    (B.m <= 4    ? run_rows<4>
     : B.m <= 8  ? run_rows<8>
     : B.m <= 16 ? run_rows<16>
                 : run_rows<MB_FACTORS_SMALL>)(call, s);
    return true;
}
