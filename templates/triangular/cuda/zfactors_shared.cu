// Solves and inverses for factors that fit in shared memory.
// @precisions normal z -> s d c
#include "triangular/cuda/zfactors_small.cuh"

#include "blas/cuda/zsubstitute_shared.cuh"

namespace
{

// A group's part of shared memory. The padding spreads transposed accesses over the banks.
struct Layout {
    int rows, width, a_ld, x_ld;
    int64_t x, divisors, weights, partners, origins, flags, bytes;

    // NOLINTBEGIN(bugprone-narrowing-conversions): these sizes are small
    Layout(int64_t n, int64_t width)
        : rows(int(mb_roundup(n, RUN))), width(int(width)), a_ld(rows + 16 / int(sizeof(T))),
          x_ld(int(width) | 1), x(sizeof(T) * a_ld * n), divisors(x + sizeof(T) * x_ld * rows),
          weights(divisors + sizeof(mb_zdivisor) * rows),
          partners(weights + sizeof(Real) * mb_ceildiv(n, WARP)),
          origins(partners + sizeof(int) * n), flags(origins + sizeof(int) * n),
          bytes(mb_roundup(flags + 1 + width, 16))
    {
    }
    // NOLINTEND(bugprone-narrowing-conversions)
};

// Calls visit(place, source, conjugates) for this thread's slice of its row of A, wherever op(A)
// has it. Of Cholesky's factor, one triangle is the other's mirror image.
template <class Visit>
__device__ void each_factor(const Row &own, int slice, int slices, T *a, int ld, Visit visit)
{
    const mb_zfactors &F = own.s.F;
    const bool transposed = F.lower.trans != MagmaNoTrans, mirrors = F.lower.trans != F.upper.trans;
    const int begin = mirrors && transposed ? own.row : 0,
              end = mirrors && !transposed ? own.row + 1 : own.n;
#pragma unroll 4
    for (int k = begin + slice; k < end; k += slices) {
        const T *const source = own.factors + own.row + k * F.A.ld;
        if (mirrors ? k != own.row : transposed)
            visit(a + k + own.row * ld, source, mirrors || F.lower.trans == MagmaConjTrans);
        if (mirrors || !transposed)
            visit(a + own.row + k * ld, source, false);
    }
}

// A group has op(A) and some columns in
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
    const int64_t member = parts == 1 ? group.index : group.index / parts;
    Row own(s, member, (group.index - member * parts) * at.width, row, group.exists);
    if (has_row)
        each_factor(own, slice, slices, a, at.a_ld,
                    [&](T *to, const T *from, bool) { copy_async(to, from, own.exists); });
    const T diagonal = own.diagonal();
    const int partner = own.partner();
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
#pragma unroll 4
    for (int j = slice; j < at.width && slice < slices; j += slices)
        if (s.info)
            x(row, j) = own.load(j);
        else
            copy_async(&x(row, j), own.given(j), own.has(j));
    commit_copies();
    await_copies<0>();
    if (MAGMA_Z_IS_COMPLEX && has_row &&
        (s.F.lower.trans == MagmaConjTrans || s.F.upper.trans == MagmaConjTrans))
        each_factor(own, slice, slices, a, at.a_ld,
                    [](T *to, const T *, bool conjugates) { *to = conj_if(conjugates, *to); });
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
// the card. Above that, trsm is faster once few members would run at a time, and for many members
// with few columns sooner.
bool pays(const mb_call *call, mb_zmatrix B, int64_t members)
{
    const int arch = mb_call_arch(call);
    if (B.m <= MB_FACTORS_SMALL)
        return B.m > RUN && B.n > WIDE &&
               (MAGMA_Z_IS_COMPLEX ? 2 : 1) * B.n * members > mb_tuned(MB_GETRS_COLUMNS, arch);
    const int64_t bytes = B.m * B.m * int64_t(sizeof(T)),
                  most = int64_t(mb_tuned(MB_SOLVE_SHARED_KB, arch)) << 10;
    if (B.n <= WIDE && members > device_of(call)->multiprocessors)
        return B.n > WIDE / 2 && 2 * bytes <= most;
    return bytes <= most;
}

} // namespace

bool mb_zfactors_shared(mb_call *call, const mb_zfactors *F, mb_zmatrix B, magma_int_t *info)
{
    constexpr int ENOUGH_THREADS = 768;
    const mb_device *device = device_of(call);
    const int64_t n = B.m, members = mb_max(B.stack.count, call->chunk_members);
    if (!pays(call, B, members) || n > MOST_THREADS)
        return false;
    const int64_t column_bytes = mb_roundup(n, RUN) * int64_t(sizeof(T)) + 1,
                  fitting = (device->shared_bytes - Layout(n, 0).bytes) / column_bytes - 1,
                  wanted = mb_min(ThreadGroups(n, 1).size,
                                  mb_max(RUN, B.n * members / device->multiprocessors));
    if (fitting < mb_min(B.n, WARP))
        return false;
    const int64_t parts = mb_ceildiv(B.n, mb_min(fitting, wanted));
    const Layout at(n, mb_ceildiv(B.n, parts));
    const int64_t useful = mb_min(mb_max(at.width, 2 * RUN) * (at.rows / RUN), MOST_THREADS),
                  threads = n <= WARP ? 0
                                      : mb_min(useful, threads_to_fill(call, ENOUGH_THREADS,
                                                                       at.bytes, members * parts));
    const ThreadGroups groups(mb_max(mb_max(at.rows, at.width), threads), B.stack.count * parts);
    Grid grid = groups.grid(at.bytes * groups.in_block());
    grid.most_shared_bytes = device->shared_bytes;
    if (grid.shared_bytes > grid.most_shared_bytes)
        return false;
    launch(zfactors_shared_kernel, grid, call, Solves{*F, B, info}, groups, at, parts);
    return true;
}
