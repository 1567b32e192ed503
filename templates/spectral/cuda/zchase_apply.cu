// Packs the chase's reflectors for the FP64 tensor cores, and applies them on any card with those.
// @precisions normal z -> s d c
#include "spectral/cuda/zchase_pass.cuh"

#include "blas/cuda/zpacked.h"
#include "blas/zblas.h"

namespace
{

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
    double2 *const packed = packed_step(passes, member, pass, step) + warp * PACKED_REFLECTOR;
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

__global__ __launch_bounds__(THREADS, 1) void zchase_apply_kernel(const Passes passes,
                                                                  const mb_zmatrix Z, int *counts)
{
    double2 *const buffers = dynamic_shared<double2>();
    const int thread = int(threadIdx.x);
    await_inputs();
    Pass pass(passes, Z, counts);
    const Columns columns(mb_zmatrix_alone(Z, pass.member), pass.left);

    // A step's packed block reflectors come in FRESH parts, and then its new rows.
    constexpr int PART = PACKED_STEP / FRESH;
    const double2 *packed = packed_step(passes, pass.member, pass.number, 0) + thread;
    Tile<Real> next[FRESH];
    const auto fetch = [&](int step, int part) {
        if (part < FRESH)
#pragma unroll
            for (int i = part * PART; i < (part + 1) * PART; i += THREADS)
                if (PART % THREADS == 0 || i + thread < (part + 1) * PART)
                    copy_async(buffers + step % 2 * PACKED_STEP + thread + i, packed + i,
                               step < pass.steps);
        if (part == FRESH) {
            commit_copies();
            packed += PACKED_STEP;
#pragma unroll
            for (int t = 0; t < FRESH; t++)
                next[t] = columns.load(pass.top(step) + SWEEPS + t * TILE);
        }
    };
    const auto await_step = [&](int step) {
        if (thread == 0)
            pass.await_rows(step);
        await_copies<0>();
        __syncthreads();
    };

    Window window(columns, pass.top(0));
    await_step(0);
#pragma unroll
    for (int part = 0; part <= FRESH; part++)
        fetch(0, part);
#pragma unroll 1
    for (int step = 0; step < pass.steps; step++) {
        await_step(step + 1);
        if (thread == THREADS - 1)
            pass.announce(step);
        window.step(
            columns, pass.top(step), buffers + step % 2 * PACKED_STEP,
            [&](int t) { return next[t]; }, [&](int part) { fetch(step + 1, part); });
    }
    await_copies<0>();
    __syncthreads();
    if (thread == 0)
        pass.announce(pass.steps);
}

} // namespace

bool mb_zchase_apply_part_fits(const mb_call *call)
{
    const mb_device *device = device_of(call);
    return device->code_arch >= 800 && size_t(device->shared_bytes) > 2 * STEP_BYTES;
}

void mb_zchase_apply_part(mb_call *call, mb_zchase_part part, mb_zmatrix Z, int64_t room)
{
    MB_SCOPE(call);
    // The last pair of a real column may end in the padding below it.
    if (!is_complex<T> && Z.m % 2)
        mb_zlaset(call, MagmaFull, T{}, T{}, mb_zmatrix_of(Z.data + Z.m, 1, Z.n, Z.ld));
    const int64_t members = Z.stack.count;
    Passes passes = {part, int(Z.m), int(mb_ceildiv(part.sweeps, SWEEPS)), 0, 0, nullptr};
    passes.room = passes.steps(0) *
                  mb_max(1, mb_min(passes.first, room * int64_t(sizeof(T)) / int64_t(STEP_BYTES) /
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
        if (mb_zpacked_fits(call))
            mb_zchase_apply_ring(call, &passes, Z, blocks, counts);
        else
            launch(zchase_apply_kernel, {blocks, THREADS, 2 * STEP_BYTES}, call, passes, Z, counts);
    }
}
