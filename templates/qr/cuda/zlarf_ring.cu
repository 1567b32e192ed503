// A reflector from the left on long columns, on a card with over 224 KB of shared memory per block.
// @precisions normal z -> s d c
#include "qr/cuda/zlarf.cuh"

#include "cuda/load.cuh"
#include "cuda/team_reduce.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 512, WARPS = THREADS / WARP, PARTS = sizeof(T) / sizeof(magma_zreal_t);
// A piece of a column is PER_THREAD elements per thread, and the ring holds RING pieces.
constexpr int PIECE = sizeof(T) == 16 ? 2048 : 4096, PER_THREAD = PIECE / THREADS, RING = 7,
              PIECES = 4;
constexpr size_t RING_BYTES = RING * sizeof(T) * PIECE;

// One block per multiprocessor keeps its slice of v in registers, and passes its slice of column
// after column through a ring in shared memory. As a piece is updated and stored, a later one is
// requested in its place. The ring is longer than a slice, so loads are in flight while the team
// adds up v^H c. A thread touches only its own elements of the ring.
__global__ __launch_bounds__(THREADS, 1) void zlarf_ring_kernel(const mb_zlarf_args a, int slice,
                                                                Team team,
                                                                const mb_zlarf_lines lines)
{
    __shared__ T of_warps[WARPS], dot;
    const int thread = int(threadIdx.x), rank = int(blockIdx.x) % team.size;
    const int64_t first = blockIdx.x / team.size, teams = gridDim.x / team.size,
                  top = int64_t(rank) * slice + thread;
    const int rows = int(mb_min(a.C.m - top, slice - thread));
    team.messages += first * Team::message_count(team.size, PARTS);
    T *const ring = dynamic_shared<T>() + thread;
    const auto next = [](int place) { return place + 1 < RING ? place + 1 : 0; };
    const auto request = [&](int place, int64_t column, int piece) {
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) {
            const int row = piece * PIECE + e * THREADS;
            copy_async(ring + place * PIECE + e * THREADS, a.C.data + top + column * a.C.ld + row,
                       row < rows && column < a.C.n);
        }
        commit_copies();
    };
    await_inputs();
    const T tau = conj_if(a.conjugate_tau, *a.tau.data);
    if (tau == 0)
        return;
#pragma unroll
    for (int place = 0; place < RING; place++)
        request(place, first + place / PIECES * teams, place % PIECES);
    T u[PIECES * PER_THREAD];
#pragma unroll
    for (int e = 0; e < PIECES * PER_THREAD; e++)
        u[e] = e == 0 && a.unit_first && top == 0 ? MAGMA_Z_ONE
               : e * THREADS < rows               ? a.v.data[(top + e * THREADS) * a.v.inc]
                                                  : T{};

    int head = 0;
    for (int64_t column = first; column < a.C.n; column += teams) {
        await_copies<RING - PIECES>();
        T sum = {};
#pragma unroll
        for (int piece = 0, place = head; piece < PIECES; piece++, place = next(place))
#pragma unroll
            for (int e = 0; e < PER_THREAD; e++)
                sum = multiply_add(conj(u[piece * PER_THREAD + e]),
                                   ring[place * PIECE + e * THREADS], sum);
        sum = sum_lanes(sum);
        if (thread % WARP == 0)
            of_warps[thread / WARP] = sum;
        __syncthreads();
        if (thread < WARP)
            if (sum = sum_lanes<1, WARPS>(of_warps[thread % WARPS]); thread == 0)
                dot = sum;
        combine_in_team<THREADS>(team, rank, reinterpret_cast<magma_zreal_t *>(&dot), PARTS, Add{});

        const T loss = -tau * dot;
        if (__builtin_expect(__any_sync(ALL_LANES, mb_zlarf_is_large(loss)), false)) {
            await_copies<0>();
            return reflect_by_warps(lines, column, 1, teams, rank, team.size);
        }
        T *const stored = a.C.data + top + column * a.C.ld;
#pragma unroll
        for (int piece = 0; piece < PIECES; piece++, head = next(head)) {
            T updated[PER_THREAD];
#pragma unroll
            for (int e = 0; e < PER_THREAD; e++)
                updated[e] =
                    multiply_add(loss, u[piece * PER_THREAD + e], ring[head * PIECE + e * THREADS]);
#pragma unroll
            for (int e = 0; e < PER_THREAD; e++)
                if (const int row = piece * PIECE + e * THREADS; row < rows)
                    __stcs(stored + row, updated[e]);
            request(head, column + (piece + RING) / PIECES * teams, (piece + RING) % PIECES);
        }
    }
    await_copies<0>();
}

} // namespace

bool mb_zlarf_suits_ring(const mb_call *call, const mb_zlarf_args *a)
{
    const mb_device *device = device_of(call);
    return a->side == MagmaLeft && !a->one_block && size_t(device->shared_bytes) > 224 << 10 &&
           device->code_arch >= 800 &&
           a->C.m > mb_tuned(MB_LARF_RING_PIECES, device->arch) * int64_t(PIECE) &&
           a->C.m <= int64_t(device->multiprocessors) * PIECES * PIECE;
}

void mb_zlarf_ring(mb_call *call, const mb_zlarf_args *a)
{
    // As many teams as there is room for, and then as many blocks in each, down to slices of one
    // piece.
    const int64_t blocks = device_of(call)->multiprocessors;
    const int64_t teams = mb_min(a->C.n, blocks / mb_ceildiv(a->C.m, PIECES * PIECE));
    const int64_t team_blocks = mb_min(blocks / teams, mb_ceildiv(a->C.m, PIECE));
    const int slice = int(mb_roundup(mb_ceildiv(a->C.m, team_blocks), WARP)),
              size = int(mb_ceildiv(a->C.m, slice));
    MB_SCOPE(call);
    mb_sync_buffer sync =
        sync_scratch(call, size > 1 ? teams * Team::message_count(size, PARTS) : 0);
    launch_team(zlarf_ring_kernel, {unsigned(teams * size), THREADS, RING_BYTES}, size, call, *a,
                slice, next_team(&sync, size, 0), mb_zlarf_lines_of_one(a));
}
