// The product with the chase's reflectors, on the FP64 tensor cores.
//
// The reflectors of eight neighbouring sweeps at one position form a *block reflector*, I - W V^H,
// which acts on five tiles of eight rows. A *pass* over Z takes STEP_REFLECTORS block reflectors at
// each position, from the top down, so a window of rows slides along and each row is loaded once.
// The last sweeps go first. Since sweeps count from -1, a block reflector starts on a tile.
// @precisions normal z -> s d c
#include "spectral/zchase.h"

#include <limits.h>

#include "blas/zblas.h"
#include "cuda/wide.cuh"

namespace
{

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

// The passes from `first` up to `end`, which are packed together.
struct Passes {
    mb_zchase_part part;
    int rows, first, end;
    int64_t room; // the packed steps of each member
    double2 *packed;

    // After the last position, the window has yet to be stored.
    __host__ __device__ int steps(int pass) const
    {
        return int(mb_min(mb_ceildiv(rows - pass * SWEEPS, BAND), part.positions + SWEEPS / BAND));
    }
    // Either all passes have as many steps, or each has two fewer than the one before.
    __device__ double2 *packed_step(int member, int pass, int step) const
    {
        const int64_t before =
            int64_t(pass - first) * (steps(first) + steps(max(first, pass - 1))) / 2;
        return packed + (member * room + before + step) * PACKED_STEP;
    }
};

// A warp takes a block reflector, and four lanes each of its reflectors. Column j of W is tau_j
// times v_j, after the reflectors before it have acted on that.
__global__ void zchase_pack_kernel(const Passes passes)
{
    const mb_zchase_part &part = passes.part;
    const int step = int(blockIdx.x), member = int(blockIdx.z),
              pass = passes.first + int(blockIdx.y), warp = int(threadIdx.x) / WARP,
              lane = int(threadIdx.x) % WARP, j = lane / 4;
    await_inputs();
    if (step >= passes.steps(pass))
        return;
    const int sweep = part.sweep + pass * SWEEPS + warp * TILE + j,
              position = member * part.positions + step;
    const bool exists =
        step < part.positions && sweep >= 0 && sweep < mb_zchase_sweeps(part.n, position);
    const T *stored = part.all + (exists ? mb_zchase_place(part.n, position, sweep) : 0);
    const Wide tau = exists ? widened(stored[0]) : Wide{};
    Wide v[2 * SPAN], w[2 * SPAN];
#pragma unroll
    for (int e = 0; e < 2 * SPAN; e++) {
        const int i = e / 2 * TILE + row_in_tile(e % 2) - j;
        v[e] = !exists || i < 0 || i >= BAND ? Wide{}
               : i == 0                      ? from_real<Wide>(1)
                                             : widened(stored[i]);
        w[e] = -(tau * v[e]);
    }
#pragma unroll 1
    for (int l = TILE - 2; l >= 0; l--) {
        Wide earlier[2 * SPAN], product = {};
#pragma unroll
        for (int e = 0; e < 2 * SPAN; e++) {
            earlier[e] = shuffle(v[e], 4 * l + lane % 4);
            product = multiply_add(conj(earlier[e]), w[e], product);
        }
        const Wide loss = -(shuffle(tau, 4 * l) * sum_lanes<1, 4>(product));
#pragma unroll
        for (int e = 0; e < 2 * SPAN; e++)
            w[e] = l < j ? multiply_add(loss, earlier[e], w[e]) : w[e];
    }

    // conj(V), then -W transposed.
    double2 *const packed = passes.packed_step(member, pass, step) + warp * PACKED_REFLECTOR;
    const auto put = [=](int tile, int to_lane, int which, Wide value) {
        double *const place = &packed[tile * PACKED_TILE + to_lane].x + which;
        place[0] = real(value);
        if (is_complex<T>)
            place[2 * WARP] = imag(value);
    };
#pragma unroll
    for (int e = 0; e < 2 * SPAN; e++) {
        put(e / 2, lane, e % 2, conj(v[e]));
        put(SPAN + e / 2, lane % 4 * 8 + e % 2 * 4 + j / 2, j % 2, w[e]);
    }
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

    // The loads bypass L1: another block may just have written.
    __device__ Tile<Real> load(int top) const
    {
        Pair two[2] = {};
#pragma unroll
        for (int h = 0; h < 2; h++)
            if (top < heights[h])
                two[h] = __ldcg(reinterpret_cast<const Pair *>(starts[h] + top));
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

// A block takes one pass over some columns, and each warp keeps its window of them in registers. It
// follows the block that has the pass before, as far as that has announced finished rows. So even
// few columns fill the card. Blocks take their work in the order in which they start, and wait only
// for earlier ones.
//
// `counts` has the number of blocks that have started, and then each one's finished rows.
__global__ __launch_bounds__(THREADS, 1) void zchase_apply_kernel(const Passes passes,
                                                                  const mb_zmatrix Z, int *counts)
{
    __shared__ int taken;
    double2 *const buffers = dynamic_shared<double2>();
    const int thread = int(threadIdx.x), across = int(gridDim.x) / (passes.end - passes.first);
    await_inputs();
    if (thread == 0)
        taken = atomicAdd(counts, 1);
    __syncthreads();
    const int order = taken, pass = passes.end - 1 - order / across, steps = passes.steps(pass);
    const int of_member = across / int(Z.stack.count), member = order % across / of_member;
    const Columns columns(mb_zmatrix_alone(Z, member),
                          int64_t(order % of_member * WARPS + thread / WARP) * WARP_COLUMNS);
    int *const finished = counts + 1 + order, ready = order < across ? INT_MAX : 0;

    // A step's packed block reflectors come in FRESH parts, and then its new rows.
    constexpr int PART = PACKED_STEP / FRESH;
    const double2 *packed = passes.packed_step(member, pass, 0) + thread;
    Tile<Real> next[FRESH];
    const auto fetch = [&](int step, int part) {
        if (part < FRESH)
#pragma unroll
            for (int i = part * PART; i < (part + 1) * PART; i += THREADS)
                if (PART % THREADS == 0 || i + thread < (part + 1) * PART)
                    copy_async(buffers + step % 2 * PACKED_STEP + thread + i, packed + i,
                               step < steps);
        if (part == FRESH) {
            commit_copies();
            packed += PACKED_STEP;
#pragma unroll
            for (int t = 0; t < FRESH; t++)
                next[t] = columns.load((pass + 1) * SWEEPS + step * BAND + t * TILE);
        }
    };
    const auto await_rows = [&](int step) {
        while (thread == 0 && ready < (pass + 1) * SWEEPS + (step + 1) * BAND)
            ready = load_acquire(finished - across);
        await_copies<0>();
        __syncthreads();
    };

    Tile<double> z[STEP_REFLECTORS + FRESH];
#pragma unroll
    for (int t = 0; t < STEP_REFLECTORS; t++)
        z[t] = Columns::arrange(columns.load(pass * SWEEPS + t * TILE));
    await_rows(0);
#pragma unroll
    for (int part = 0; part <= FRESH; part++)
        fetch(0, part);
#pragma unroll 1
    for (int step = 0; step < steps; step++) {
        const int top = pass * SWEEPS + step * BAND;
        await_rows(step + 1);
        if (thread == THREADS - 1)
            store_release(finished, top);
#pragma unroll
        for (int t = 0; t < FRESH; t++)
            z[STEP_REFLECTORS + t] = Columns::arrange(next[t]);
            // Fetching between the block reflectors leaves the tensor cores to other warps
            // meanwhile.
#pragma unroll
        for (int g = STEP_REFLECTORS - 1; g >= 0; g--) {
            apply_block_reflector(z + g, buffers + step % 2 * PACKED_STEP + g * PACKED_REFLECTOR +
                                             thread % WARP);
            fetch(step + 1, STEP_REFLECTORS - 1 - g);
        }
#pragma unroll
        for (int t = 0; t < FRESH; t++)
            columns.store(top + t * TILE, z[t]);
#pragma unroll
        for (int t = 0; t < STEP_REFLECTORS; t++)
            z[t] = z[t + FRESH];
    }
    await_copies<0>();
    __syncthreads();
    if (thread == 0)
        store_release(finished, INT_MAX);
}

} // namespace

bool mb_zchase_apply_part_fits(const mb_call *call)
{
    const mb_device *device = device_of(call);
    return device->code_arch >= 800 && size_t(device->shared_bytes) > 2 * STEP_BYTES;
}

void mb_zchase_apply_part(mb_call *call, mb_zchase_part part, mb_zmatrix Z)
{
    MB_SCOPE(call);
    // The last pair of a real column may end in the padding below it.
    if (!is_complex<T> && Z.m % 2)
        mb_zlaset(call, MagmaFull, T{}, T{}, mb_zmatrix_of(Z.data + Z.m, 1, Z.n, Z.ld));
    const int64_t members = Z.stack.count, n = part.n;
    Passes passes = {part, int(Z.m), int(mb_ceildiv(part.sweeps, SWEEPS)), 0, 0, nullptr};
    // A pass at least is packed at a time, and else as much as fits in 3/4 n^2 elements.
    passes.room =
        passes.steps(0) *
        mb_max(1, mb_min(passes.first, n * n / 4 * 3 * int64_t(sizeof(T)) / int64_t(STEP_BYTES) /
                                           members / passes.steps(0)));
    passes.packed = scratch<double2>(call, members * passes.room * PACKED_STEP);
    while (passes.first > 0) {
        MB_SCOPE(call);
        passes.end = passes.first;
        for (int64_t left = passes.room;
             passes.first > 0 && left >= passes.steps(passes.first - 1);)
            left -= passes.steps(--passes.first);
        const auto count = unsigned(passes.end - passes.first),
                   blocks =
                       unsigned(count * members * mb_ceildiv(Z.n, int64_t(WARPS) * WARP_COLUMNS));
        int *counts = static_cast<int *>(mb_scratch_zeroed(call, blocks + 1, sizeof(int)));
        launch(zchase_pack_kernel,
               {dim3(passes.steps(passes.first), count, unsigned(members)), STEP_REFLECTORS * WARP},
               call, passes);
        launch(zchase_apply_kernel, {blocks, THREADS, 2 * STEP_BYTES}, call, passes, Z, counts);
    }
}
