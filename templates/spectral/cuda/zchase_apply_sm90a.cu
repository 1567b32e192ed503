// The passes on an H100. One thread fetches the packed steps to a ring of stages and deals with the
// other blocks, so the warps need not wait for each other.
// @precisions normal z -> s d c
#include "spectral/cuda/zchase_pass.cuh"

#include "cuda/ptx_barrier.cuh"
#include "cuda/ptx_warpgroup.cuh"

namespace
{

constexpr int STAGES = is_complex<T> ? 2 : 3, WARPGROUP = 4 * WARP;

// A stage is full when its step has come, and the next step's rows may be read.
struct Shared {
    double2 packed[STAGES][PACKED_STEP];
    Columns::Pair rows[FRESH][2][THREADS]; // each thread's own
    PhaseBarrier is_full[STAGES], is_free[STAGES];
};

#ifdef MB_HAS_WARPGROUPS
__device__ void fetch_steps(Pass &pass, const double2 *packed, Shared &shared)
{
    for (int step = 0; step < pass.steps + STAGES; step++) {
        PhaseBarrier &is_full = shared.is_full[step % STAGES];
        shared.is_free[step % STAGES].await(step / STAGES - 1);
        if (step < pass.steps) {
            is_full.arrive(STEP_BYTES);
            is_full.copy(shared.packed[step % STAGES], packed + int64_t(step) * PACKED_STEP,
                         STEP_BYTES);
        }
        if (step >= STAGES)
            pass.announce(step - STAGES + 1);
        if (step < pass.steps) {
            pass.await_rows(step + 1);
            is_full.arrive();
        }
    }
}

__device__ void take_steps(const Pass &pass, const Columns &columns, Shared &shared)
{
    const auto fetch_rows = [&](int step) {
#pragma unroll
        for (int e = 0; e < 2 * FRESH; e++) {
            const int top = pass.top(step) + SWEEPS + e / 2 * TILE;
            copy_async(&shared.rows[e / 2][e % 2][threadIdx.x], columns.pair(top, e % 2),
                       top < columns.heights[e % 2]);
        }
        commit_copies();
    };
    Window window(columns, pass.top(0));
    shared.is_full[0].await(0);
    fetch_rows(0);
#pragma unroll 1
    for (int step = 0; step < pass.steps; step++) {
        shared.is_full[step % STAGES].await(step / STAGES);
        await_copies<0>();
        window.step(
            columns, pass.top(step), shared.packed[step % STAGES],
            [&](int t) {
                const Columns::Pair a = shared.rows[t][0][threadIdx.x],
                                    b = shared.rows[t][1][threadIdx.x];
                return Tile<Real>{{a.x, a.y}, {b.x, b.y}};
            },
            [&](int done) {
                if (done == 0)
                    fetch_rows(step + 1);
                if (done == STEP_REFLECTORS - 1)
                    PhaseBarrier::finish_reading();
            });
        shared.is_free[step % STAGES].arrive();
    }
    await_copies<0>();
}
#endif

__global__ __launch_bounds__(THREADS + WARPGROUP,
                             1) void zchase_ring_kernel([[maybe_unused]] const Passes passes,
                                                        [[maybe_unused]] const mb_zmatrix Z,
                                                        [[maybe_unused]] int *counts)
{
#ifdef MB_HAS_WARPGROUPS
    Shared &shared = *dynamic_shared<Shared>();
    if (threadIdx.x < STAGES) {
        shared.is_full[threadIdx.x].open(2);
        shared.is_free[threadIdx.x].open(THREADS);
    }
    await_inputs();
    Pass pass(passes, Z, counts);
    if (threadIdx.x < THREADS) {
        take_registers<240>();
        take_steps(pass, Columns(mb_zmatrix_alone(Z, pass.member), pass.left), shared);
    } else {
        give_up_registers<24>();
        if (threadIdx.x == THREADS)
            fetch_steps(pass, packed_step(passes, pass.member, pass.number, 0), shared);
    }
#else
    __trap();
#endif
}

} // namespace

void mb_zchase_apply_ring(mb_call *call, const mb_zchase_passes *passes, mb_zmatrix Z,
                          unsigned blocks, int *counts)
{
    launch(zchase_ring_kernel, {blocks, THREADS + WARPGROUP, sizeof(Shared)}, call, *passes, Z,
           counts);
}
