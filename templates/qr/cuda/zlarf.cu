// One reflector applied to each line of C: its columns from the left, its rows from the right.
// @precisions normal z -> s d c
#include "qr/cuda/zlarf.cuh"

#include "cuda/reduce.cuh"
#include "cuda/team_reduce.cuh"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 256, BLOCKS_PER_SM = 2, PARTS = sizeof(T) / sizeof(magma_zreal_t);
// The elements that a thread keeps in registers.
constexpr int HELD = sizeof(T) == 16 ? 16 : 32;

// Each line becomes c - tau (u^H c) u, where u is v from the left, and conj(v) from the right.
struct Lines : mb_zlarf_lines {
    bool along_first;  // neighbouring threads are on one line, not on neighbouring lines
    int threads_along; // a power of two
    int64_t slice;     // the length of one block's part of a line
    Team team;
};

// A block holds its slice of some lines in registers between forming u^H c and updating c, so C is
// read once and written once. A line that is too long for one block is shared by a team. Only a
// slice that is still too long is read twice, in pieces.
template <int ALONG>
__global__ __launch_bounds__(THREADS, BLOCKS_PER_SM) void zlarf_kernel(const Lines s)
{
    constexpr int ACROSS = HELD / ALONG;
    __shared__ T dots[THREADS * ACROSS / 4];
    const int thread = int(threadIdx.x), threads_across = THREADS / s.threads_along;
    const int along = s.along_first ? thread % s.threads_along : thread / threads_across;
    const int across = s.along_first ? thread / s.threads_along : thread % threads_across;
    const int width = threads_across * ACROSS, piece = s.threads_along * ALONG;
    const int rank = int(blockIdx.x) % s.team.size, teams = int(gridDim.x) / s.team.size;
    Team team = s.team;
    team.messages += blockIdx.x / team.size * Team::message_count(team.size, width * PARTS);
    const int64_t begin = rank * s.slice, end = mb_min(begin + s.slice, s.length);
    const int64_t step = s.threads_along * s.inc, line_step = threads_across * s.ld;
    await_inputs();
    const T tau = conj_if(s.S.conjugate, *s.S.data);
    if (tau == 0)
        return;

    int64_t first = int64_t(blockIdx.x / team.size) * width;
    for (; first < s.count; first += int64_t(teams) * width) {
        T c[ACROSS][ALONG], sums[ACROSS] = {};
        const int lines = int(mb_min(s.count - first, width)) - across;
        // Calls visit(element, address, exists) for the thread's elements of the piece that starts
        // at `top`.
        const auto each_element = [&](int64_t top, auto visit) {
            const int rows = int(mb_min(end - top, piece)) - along;
            T *line = s.data + (top + along) * s.inc + (first + across) * s.ld;
#pragma unroll
            for (int k = 0; k < ACROSS; k++, line += line_step) {
                T *address = line;
#pragma unroll
                for (int e = 0; e < ALONG; e++, address += step)
                    visit(c[k][e], address,
                          k * threads_across < lines && e * s.threads_along < rows);
            }
        };
        const auto load = [](T &element, const T *address, bool exists) {
            element = exists ? __ldcg(address) : T{};
        };
        const auto each_of_u = [&](int64_t top, auto visit) {
            const int rows = int(mb_min(end - top, piece)) - along;
            const T *address = s.U.data + (top + along) * s.U.down;
            const auto each = [&](bool conjugate) {
#pragma unroll
                for (int e = 0; e < ALONG; e++, address += s.threads_along * s.U.down) {
                    const bool is_one = e == 0 && s.unit_first && top + along == 0;
                    visit(e, is_one                       ? MAGMA_Z_ONE
                             : e * s.threads_along < rows ? conj_if(conjugate, *address)
                                                          : T{});
                }
            };
            // As a compile-time constant, this costs no registers.
            if (is_complex<T> && s.U.conjugate)
                each(true);
            else
                each(false);
        };

        for (int64_t top = begin; top < end; top += piece) {
            each_element(top, load);
            __syncthreads(); // all loads are in flight before the first is used
            each_of_u(top, [&](int e, T u) {
#pragma unroll
                for (int k = 0; k < ACROSS; k++)
                    sums[k] = multiply_add(conj(u), c[k][e], sums[k]);
            });
        }
        sum_threads<THREADS>(sums, s.along_first ? 1 : threads_across,
                             s.along_first ? s.threads_along : THREADS);
#pragma unroll
        for (int k = 0; k < ACROSS; k++)
            if (along == 0)
                dots[k * threads_across + across] = sums[k];
        combine_in_team<THREADS>(team, rank, reinterpret_cast<magma_zreal_t *>(dots), width * PARTS,
                                 Add{});
        bool has_large = false;
#pragma unroll
        for (int k = 0; k < ACROSS; k++) {
            sums[k] = -tau * dots[k * threads_across + across];
            has_large |= mb_zlarf_is_large(sums[k]);
        }
        // The vote tells nvcc that warps stay together, without which the loop spills registers.
        if (__any_sync(ALL_LANES, __syncthreads_or(has_large)))
            break;

        for (int64_t top = begin; top < end; top += piece) {
            if (s.slice > piece)
                each_element(top, load);
            each_of_u(top, [&](int e, T u) {
#pragma unroll
                for (int k = 0; k < ACROSS; k++)
                    c[k][e] = multiply_add(u, sums[k], c[k][e]);
            });
            each_element(top, [](const T &element, T *address, bool exists) {
                if (exists)
                    __stcg(address, element);
            });
        }
    }
    if (__builtin_expect(first < s.count, false))
        reflect_by_warps(s, first, width, int64_t(teams) * width, rank, team.size);
}

template <int ALONG>
void run(mb_call *call, Lines s, bool one_block)
{
    // Neighbouring threads cover 128 bytes or more, where C has them.
    constexpr int ACROSS = HELD / ALONG, RUN = 128 / sizeof(T);
    const mb_device *device = device_of(call);
    int most_along = THREADS;
    while (!s.along_first && THREADS / most_along < mb_min(2 * RUN, s.count) &&
           most_along > THREADS / WARP)
        most_along /= 2;
    s.threads_along = 4;
    while (s.threads_along < most_along &&
           (s.threads_along * ALONG < s.length ||
            (s.along_first && s.threads_along < mb_min(RUN, s.length))))
        s.threads_along *= 2;

    const int width = THREADS / s.threads_along * ACROSS,
              resident = one_block ? 1 : device->multiprocessors * BLOCKS_PER_SM;
    const int64_t team_blocks = mb_min(mb_ceildiv(s.length, s.threads_along * ALONG), resident);
    s.slice = mb_roundup(mb_ceildiv(s.length, team_blocks), s.threads_along);
    s.team.size = int(mb_ceildiv(s.length, s.slice));
    const int64_t teams = mb_min(mb_ceildiv(s.count, width),
                                 s.team.size > 1 || one_block ? resident / s.team.size : INT32_MAX);
    const int64_t messages =
        s.team.size > 1 ? teams * Team::message_count(s.team.size, width * PARTS) : 0;
    MB_SCOPE(call);
    s.team.messages = static_cast<Message *>(sync_scratch(call, messages).data);
    launch_team(zlarf_kernel<ALONG>, {unsigned(teams * s.team.size), THREADS}, s.team.size, call,
                s);
}

// Long rows need teams. In double precision those still pay, for rows up to four times as long, if
// a second pass would find little of C in L2. In single complex, long rows spill registers.
bool rows_stay_on_chip(mb_call *call, mb_zmatrix C)
{
    const int64_t length = mb_tuned(MB_LARF_ROW_LENGTH, mb_call_arch(call));
    if (sizeof(magma_zreal_t) == sizeof(float))
        return C.n <= length / PARTS;
    const bool is_large = C.m * C.n * int64_t(sizeof(T)) > 3 * int64_t(device_of(call)->l2_bytes);
    return C.n <= (is_large ? 4 * length : length);
}

} // namespace

void mb_zlarf_cuda(mb_call *call, const mb_zlarf_args *a)
{
    if (mb_zlarf_suits_ring(call, a))
        return mb_zlarf_ring(call, a);
    const bool left = a->side == MagmaLeft;
    if (!left && !rows_stay_on_chip(call, a->C))
        return mb_zlarf_twice(call, a);
    Lines s = {};
    static_cast<mb_zlarf_lines &>(s) = mb_zlarf_lines_of_one(a);
    s.along_first = left;
    // Threads that cover 128 bytes of a short line have little of it each, so they take more lines.
    constexpr int SHORT = HELD / 4, MEDIUM = 16;
    if (s.length <= (left ? 256 / int(sizeof(T)) : 4) * SHORT)
        return run<SHORT>(call, s, a->one_block);
    const int medium_threads = !left ? int(sizeof(T)) : sizeof(T) == 8 ? THREADS : 0;
    if (s.length <= int64_t(medium_threads) * MEDIUM)
        return run<MEDIUM>(call, s, a->one_block);
    run<HELD>(call, s, a->one_block);
}
