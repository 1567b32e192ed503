// The product with the chase's reflectors, on the FP64 tensor cores.
//
// The reflectors of eight neighbouring sweeps at one position form a *block reflector*, I - W V^H,
// which acts on five tiles of eight rows. A *pass* over Z takes STEP_REFLECTORS block reflectors at
// each position, from the top down, so a window of rows slides along and each row is loaded once.
// The last sweeps go first. Since sweeps count from -1, a block reflector starts on a tile.
// @precisions normal z -> s d c
#pragma once

#include <limits.h>

#include "cuda/wide.cuh"
#include "spectral/zchase.h"

// The passes from `first` up to `end`, which are packed together.
struct mb_zchase_passes {
    mb_zchase_part part;
    int rows, first, end;
    int64_t room; // the packed steps of each member
    double2 *packed;

    // After the last position, the window has yet to be stored.
    __host__ __device__ int steps(int pass) const
    {
        return int(mb_min(mb_ceildiv(rows - pass * MB_CHASE_PASS, MB_BAND),
                          part.positions + MB_CHASE_PASS / MB_BAND));
    }
};

// The H100's kernel. `counts` is as for Pass.
MAGMA_EXTERN void mb_zchase_apply_ring(mb_call *call, const mb_zchase_passes *passes, mb_zmatrix Z,
                                       unsigned blocks, int *counts);

namespace
{

using Passes = mb_zchase_passes;
using T = magmaDoubleComplex;
using Wide = Widened<T>;
using Real = magma_zreal_t;

constexpr int BAND = MB_BAND, TILE = 8, FRESH = BAND / TILE, SPAN = FRESH + 1;
constexpr int STEP_REFLECTORS = 8, SWEEPS = STEP_REFLECTORS * TILE, WARPS = 8,
              THREADS = WARPS * WARP;
constexpr int PARTS = is_complex<T> ? 2 : 1, WARP_COLUMNS = 16 / PARTS;
// A tile of V or W is packed as mma() takes it: two numbers for each lane and part.
constexpr int PACKED_TILE = PARTS * WARP, PACKED_REFLECTOR = 2 * SPAN * PACKED_TILE,
              PACKED_STEP = STEP_REFLECTORS * PACKED_REFLECTOR;
static_assert(SWEEPS == MB_CHASE_PASS);
constexpr size_t STEP_BYTES = PACKED_STEP * sizeof(double2);

// A lane has two rows of a tile, chosen so that four lanes load whole sectors.
__device__ int row_in_tile(int which)
{
    const int t = int(threadIdx.x) % 4;
    return is_complex<T> ? t + 4 * which : 2 * t + which;
}

// Either all passes have as many steps, or each has two fewer than the one before.
__device__ double2 *packed_step(const Passes &p, int member, int pass, int step)
{
    const int64_t before =
        int64_t(pass - p.first) * (p.steps(p.first) + p.steps(max(p.first, pass - 1))) / 2;
    return p.packed + (member * p.room + before + step) * PACKED_STEP;
}

// A lane's share of eight rows of Z, transposed, as the sums of mma(). The upper half has eight
// real columns or the real parts of eight complex ones, and the lower eight more or the imaginary
// parts.
template <class Number>
struct Tile {
    Number upper[2], lower[2];
};

// Adds `factor` times a real packed tile. Sums serve as a factor as they are, since their order is
// packed.
__device__ void add_product([[maybe_unused]] Tile<double> &sums,
                            [[maybe_unused]] const Tile<double> &factor, [[maybe_unused]] double2 q)
{
#if __CUDA_ARCH__ >= 800
    mma_twice(sums.upper, sums.lower, factor.upper, factor.lower, q);
#endif
}

// z = (I - W V^H) z, for SPAN tiles.
__device__ void apply_block_reflector(Tile<double> *z, const double2 *packed)
{
    Tile<double> y[PARTS] = {};
#pragma unroll
    for (int t = 0; t < SPAN; t++)
#pragma unroll
        for (int part = 0; part < PARTS; part++)
            add_product(y[part], z[t], packed[t * PACKED_TILE + part * WARP]);
    if constexpr (is_complex<T>) { // V^H z, and i times that
        Tile<double> &real = y[0], &imaginary = y[PARTS - 1];
#pragma unroll
        for (int k = 0; k < 2; k++) {
            const double a = real.upper[k] - imaginary.lower[k],
                         b = real.lower[k] + imaginary.upper[k];
            imaginary.upper[k] = -b;
            real.upper[k] = imaginary.lower[k] = a;
            real.lower[k] = b;
        }
    }
#pragma unroll
    for (int t = 0; t < SPAN; t++)
#pragma unroll
        for (int part = 0; part < PARTS; part++)
            add_product(z[t], y[part], packed[(SPAN + t) * PACKED_TILE + part * WARP]);
}

// A warp's columns of Z. Each of a lane's two accesses to a tile moves two numbers.
struct Columns {
    using Pair = std::conditional_t<sizeof(Real) == 8, double2, float2>;

    T *starts[2];
    int heights[2]; // 0 for a column that does not exist

    __device__ Columns(const mb_zmatrix &Z, int64_t left)
    {
#pragma unroll
        for (int h = 0; h < 2; h++) {
            const int64_t j = left + threadIdx.x % WARP / 4 + (is_complex<T> ? 0 : 8 * h);
            const int row = row_in_tile(is_complex<T> ? h : 0);
            starts[h] = Z.data + row + mb_min(j, Z.n - 1) * Z.ld;
            heights[h] = j < Z.n ? int(Z.m) - row : 0;
        }
    }

    __device__ const Pair *pair(int top, int h) const
    {
        return reinterpret_cast<const Pair *>(starts[h] + top);
    }

    // The loads bypass L1: another block may just have written.
    __device__ Tile<Real> load(int top) const
    {
        Pair two[2] = {};
#pragma unroll
        for (int h = 0; h < 2; h++)
            if (top < heights[h])
                two[h] = __ldcg(pair(top, h));
        return {{two[0].x, two[0].y}, {two[1].x, two[1].y}};
    }

    // What load() gave, in its place.
    __device__ static Tile<double> arrange(const Tile<Real> &a)
    {
        if (is_complex<T>)
            return {{a.upper[0], a.lower[0]}, {a.upper[1], a.lower[1]}};
        return {{a.upper[0], a.upper[1]}, {a.lower[0], a.lower[1]}};
    }

    __device__ void store(int top, const Tile<double> &a) const
    {
        const Pair two[2] = {{Real(a.upper[0]), Real(is_complex<T> ? a.lower[0] : a.upper[1])},
                             {Real(is_complex<T> ? a.upper[1] : a.lower[0]), Real(a.lower[1])}};
#pragma unroll
        for (int h = 0; h < 2; h++)
            if (top < heights[h])
                __stcg(reinterpret_cast<Pair *>(starts[h] + top), two[h]);
    }
};

// A block takes one pass over some columns. It follows the block that has the pass before, as far
// as that has announced finished rows. So even few columns fill the card. Blocks take their work in
// the order in which they start, and wait only for earlier ones.
//
// `counts` has the number of blocks that have started, and then each one's finished rows.
struct Pass {
    int across, number, steps, member;
    int64_t left; // the warp's first column
    int *finished, ready;

    // For all threads.
    __device__ Pass(const Passes &passes, const mb_zmatrix &Z, int *counts)
        : across(int(gridDim.x) / (passes.end - passes.first))
    {
        __shared__ int taken;
        if (threadIdx.x == 0)
            taken = atomicAdd(counts, 1);
        __syncthreads();
        const int order = taken, of_member = across / int(Z.stack.count);
        number = passes.end - 1 - order / across;
        steps = passes.steps(number);
        member = order % across / of_member;
        left = int64_t(order % of_member * WARPS + threadIdx.x / WARP) * WARP_COLUMNS;
        finished = counts + 1 + order;
        ready = order < across ? INT_MAX : 0;
    }

    // The window's first row. The rows that a step adds start SWEEPS below that.
    __device__ int top(int step) const
    {
        return number * SWEEPS + step * BAND;
    }

    // These two are for one thread.
    __device__ void await_rows(int step)
    {
        while (ready < top(step + 1) + SWEEPS)
            ready = load_acquire(finished - across);
    }
    __device__ void announce(int steps_done) const
    {
        store_release(finished, steps_done < steps ? top(steps_done) : INT_MAX);
    }
};

// A warp's rows of its columns, in registers.
struct Window {
    Tile<double> z[STEP_REFLECTORS + FRESH];

    __device__ Window(const Columns &columns, int top)
    {
#pragma unroll
        for (int t = 0; t < STEP_REFLECTORS; t++)
            z[t] = Columns::arrange(columns.load(top + t * TILE));
    }

    // It takes in the tiles fresh(t), and calls fetch(i) after the step's i-th block reflector,
    // which leaves the tensor cores to other warps meanwhile.
    template <class Fresh, class Fetch>
    __device__ void step(const Columns &columns, int top, const double2 *packed, Fresh fresh,
                         Fetch fetch)
    {
#pragma unroll
        for (int t = 0; t < FRESH; t++)
            z[STEP_REFLECTORS + t] = Columns::arrange(fresh(t));
#pragma unroll
        for (int g = STEP_REFLECTORS - 1; g >= 0; g--) {
            apply_block_reflector(z + g, packed + g * PACKED_REFLECTOR + threadIdx.x % WARP);
            fetch(STEP_REFLECTORS - 1 - g);
        }
#pragma unroll
        for (int t = 0; t < FRESH; t++)
            columns.store(top + t * TILE, z[t]);
#pragma unroll
        for (int t = 0; t < STEP_REFLECTORS; t++)
            z[t] = z[t + FRESH];
    }
};

} // namespace
