// The product with the chase's reflectors, one at a time, in the variant's own precision.
//
// A position's reflectors can all be applied before the next one's, the last sweep's first. So a
// *window* of rows slides upwards, and each sweep takes in a row at its top and gives up one at its
// bottom. A thread keeps the window of a few neighbouring positions in registers, for columns of
// its own. Z is transposed meanwhile, so that a warp's accesses to a row coalesce.
// @precisions normal z -> s d c
#include "spectral/zchase.h"

#include <limits.h>
#include <string.h>

#include "blas/zblas.h"
#include "cuda/load.cuh"
#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int BAND = MB_BAND, THREADS = 128, COLUMNS = sizeof(T) == 4 ? 2 : 1,
              POSITIONS = sizeof(T) == 16 ? 1 : 2, ROWS = POSITIONS * BAND;
// The sweeps between two barriers, and those by which a row's load is ahead of its use.
constexpr int CHUNK = 16, AHEAD = is_complex<T> ? 2 : 4;
constexpr int PACK = 16 / sizeof(T);

using Pack = Packet<T, PACK>;
struct Reflectors {
    Pack of[CHUNK][POSITIONS][BAND / PACK];
};

// A row of a thread's columns.
using Row = Packet<T, COLUMNS>;
// As the loads and stores that bypass L1 take it.
using Bits = std::conditional_t<COLUMNS == 2, float2, T>;

// Applies a reflector to all of its rows. Each moves one place down.
__device__ void reflect(const Pack *reflector, const Row *z, Row *result)
{
    T sums[2][COLUMNS] = {};
#pragma unroll
    for (int i = 0; i < BAND; i++) {
        const T v = reflector[i / PACK].element[i % PACK];
#pragma unroll
        for (int c = 0; c < COLUMNS; c++)
            sums[i % 2][c] =
                i == 0 ? z[0].element[c] : multiply_add(conj(v), z[i].element[c], sums[i % 2][c]);
    }
    T losses[COLUMNS];
#pragma unroll
    for (int c = 0; c < COLUMNS; c++)
        losses[c] = -(reflector[0].element[0] * (sums[0][c] + sums[1][c]));
    if (sizeof(T) == 16) // the registers cannot keep v
        __syncwarp();
#pragma unroll
    for (int i = BAND - 1; i >= 0; i--) {
        const T v = reflector[i / PACK].element[i % PACK];
#pragma unroll
        for (int c = 0; c < COLUMNS; c++)
            result[i].element[c] =
                i == 0 ? z[0].element[c] + losses[c] : multiply_add(v, losses[c], z[i].element[c]);
    }
}

// A block takes one window over some columns. It follows the block that has the window before, as
// far as that has announced finished rows. So even few columns fill the card. Blocks take their
// work in the order in which they start, and wait only for earlier ones.
//
// `counts` has the number of blocks that have started, and then each one's finished rows, counted
// from row `end` upwards.
__global__ __launch_bounds__(THREADS, 2) void zchase_plain_kernel(const T *chased, mb_zmatrix ZT,
                                                                  int across, int *counts)
{
    __shared__ int taken;
    __shared__ Reflectors buffers[2];
    const int thread = int(threadIdx.x), n = int(ZT.n), end = int(mb_roundup(n, CHUNK));
    await_inputs();
    if (thread == 0)
        taken = atomicAdd(counts, 1);
    __syncthreads();
    const int order = taken, position = order / across * POSITIONS, first = position * BAND,
              column = (order % across * THREADS + thread) * COLUMNS,
              rows = column < ZT.m ? n - first : 0;
    int *const finished = counts + 1 + order, ready = order < across ? INT_MAX : 0;

    // Another block may just have written.
    const auto load = [&](int row, const T *place) {
        const Bits bits = unsigned(row - first) < unsigned(rows)
                              ? __ldcg(reinterpret_cast<const Bits *>(place))
                              : Bits{};
        Row loaded;
        memcpy(&loaded, &bits, sizeof bits);
        return loaded;
    };
    const auto store = [&](int row, T *place, const Row &stored) {
        Bits bits;
        memcpy(&bits, &stored, sizeof bits);
        if (row - first < rows)
            __stcg(reinterpret_cast<Bits *>(place), bits);
    };
    // For the windows whose tops are the rows before `below`. What does not exist is zero.
    const auto fetch = [&](int below) {
        Pack *const to = buffers[below / CHUNK % 2].of[0][0];
#pragma unroll
        for (int done = 0; done < CHUNK * ROWS / PACK; done += THREADS) {
            const int e = (done + thread) * PACK, p = position + e % ROWS / BAND,
                      sweep = below - 1 - e / ROWS - (first + 1);
            const bool exists = sweep >= 0 && sweep < mb_zchase_sweeps(n, p);
            const T *const from = chased + (exists ? mb_zchase_place(n, p, sweep) + e % BAND : 0);
            copy_async(to + done + thread, reinterpret_cast<const Pack *>(from), exists);
        }
        commit_copies();
    };
    const auto await_rows_from = [&](int row) {
        while (thread == 0 && ready < end - row)
            ready = load_acquire(finished - across);
        await_copies<0>();
        __syncthreads();
    };

    // z[0] is the row that comes in, and z[ROWS] the one that leaves.
    Row z[ROWS + 1] = {}, next[AHEAD];
    T *place = ZT.data + column + (end - 1) * ZT.ld; // of z[0]
    fetch(end);
    await_rows_from(end - AHEAD);
#pragma unroll
    for (int a = 0; a < AHEAD; a++)
        next[a] = load(end - 1 - a, place - a * ZT.ld);
#pragma unroll 1
    for (int below = end; below > first; below -= CHUNK) {
        await_rows_from(below - CHUNK - AHEAD);
        if (thread == THREADS - 1)
            store_release(finished, end - below - ROWS);
        fetch(below - CHUNK);
#pragma unroll 1
        for (int done = 0; done < CHUNK; done += AHEAD)
#pragma unroll
            for (int a = 0; a < AHEAD; a++, place -= ZT.ld) {
                const int top = below - 1 - done - a;
                store(top + ROWS, place + ROWS * ZT.ld, z[ROWS]);
                z[0] = next[a];
                next[a] = load(top - AHEAD, place - AHEAD * ZT.ld);
#pragma unroll
                for (int p = POSITIONS - 1; p >= 0; p--)
                    reflect(buffers[below / CHUNK % 2].of[done + a][p], z + p * BAND,
                            z + p * BAND + 1);
            }
    }
#pragma unroll
    for (int i = 1; i <= ROWS; i++)
        store(first + i - 1, place + i * ZT.ld, z[i]);
    await_copies<0>();
    __syncthreads();
    if (thread == 0)
        store_release(finished, INT_MAX);
}

} // namespace

void mb_zchase_apply_plainly(mb_call *call, const T *reflectors, mb_zmatrix Z)
{
    if (Z.n < Z.m && 8 * Z.n > 7 * Z.m) { // its transpose would take too much memory
        mb_zchase_apply_plainly(call, reflectors, mb_zmatrix_columns(Z, 0, Z.n / 2));
        return mb_zchase_apply_plainly(call, reflectors, mb_zmatrix_from(Z, 0, Z.n / 2));
    }
    MB_SCOPE(call);
    const mb_zmatrix ZT = Z.m == Z.n ? Z : mb_zmatrix_scratch(call, Z.n, Z.m);
    const int64_t across = mb_ceildiv(Z.n, int64_t(THREADS) * COLUMNS),
                  blocks = across * mb_ceildiv(mb_zchase_positions(Z.m), POSITIONS);
    int *const counts = static_cast<int *>(mb_scratch_zeroed(call, blocks + 1, sizeof(int)));
    mb_ztranspose(call, MagmaFull, false, Z, ZT);
    if (ZT.m % COLUMNS) // a thread's second column is then in the padding
        mb_zlaset(call, MagmaFull, T{}, T{}, mb_zmatrix_of(ZT.data + ZT.m, 1, ZT.n, ZT.ld));
    launch(zchase_plain_kernel, {unsigned(blocks), THREADS}, call, reflectors, ZT, int(across),
           counts);
    mb_ztranspose(call, MagmaFull, false, ZT, Z);
}
