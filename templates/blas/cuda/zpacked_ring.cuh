// The kernel that multiplies packed factors keeps its blocks for all tiles. In each, one warp
// fetches the steps to a ring of stages in shared memory, and the others multiply.
// @precisions normal z -> s d c
#pragma once

#include "blas/cuda/zpacked.cuh"
#include "cuda/ptx_barrier.cuh"

namespace
{

// What a stage holds.
struct Work {
    static constexpr unsigned NO_TILE = ~0U;
    unsigned tile, steps;
};

template <class StepOfA, class StepOfB, int STAGES, int ALIGNMENT>
class Ring
{
    template <class Step>
    struct alignas(ALIGNMENT) Aligned : Step {
    };
    struct Shared {
        Aligned<StepOfA> a[STAGES];
        Aligned<StepOfB> b[STAGES];
        Work work[STAGES];
        PhaseBarrier is_full[STAGES], is_free[STAGES];
    };

  public:
    static constexpr size_t BYTES = sizeof(Shared) + ALIGNMENT;

    // For all threads, with the number of warps that multiply.
    __device__ explicit Ring(int warps)
        : shared(*reinterpret_cast<Shared *>(dynamic_shared<char>() +
                                             -uintptr_t(dynamic_shared<char>()) % ALIGNMENT))
    {
        if (threadIdx.x < STAGES) {
            shared.is_full[threadIdx.x].open(1);
            shared.is_free[threadIdx.x].open(warps * WARP);
        }
        __syncthreads();
    }

    // One warp calls fetch(tile, its number) for each tile that no other block has taken.
    template <class Fetch>
    __device__ void fetch_tiles(const Tiling &p, Fetch fetch)
    {
        const bool leads = threadIdx.x % WARP == 0;
        for (;;) {
            const unsigned number = shuffle(leads ? atomicAdd(p.counts, 1) : 0, 0);
            if (number >= p.tiles())
                break;
            if (const Tile tile(p, number); tile.is_wanted(p)) {
                if (p.of.beta != 0)
                    prefetch(tile.of_c(p));
                fetch(tile, number);
            }
        }
        if (leads)
            send({Work::NO_TILE, 0}, nullptr, nullptr);
    }

    // For one of its lanes. A stage may be without factors.
    __device__ void send(Work work, const StepOfA *a, const StepOfB *b)
    {
        PhaseBarrier &is_full = shared.is_full[stage];
        shared.is_free[stage].await(phase - 1);
        shared.work[stage] = work;
        is_full.arrive(a ? sizeof *a + sizeof *b : 0);
        if (a) {
            is_full.copy(shared.a + stage, a, sizeof *a);
            is_full.copy(shared.b + stage, b, sizeof *b);
        }
        advance();
    }

    // For the other warps: the next stage, which they have until they release it.
    __device__ Work receive() const
    {
        shared.is_full[stage].await(phase);
        return shared.work[stage];
    }
    __device__ const StepOfA &a() const
    {
        return shared.a[stage];
    }
    __device__ const StepOfB &b() const
    {
        return shared.b[stage];
    }
    __device__ void release()
    {
        PhaseBarrier::finish_reading();
        shared.is_free[stage].arrive();
        advance();
    }

  private:
    Shared &shared;
    int stage = 0, phase = 0;

    __device__ void advance()
    {
        stage = stage + 1 == STAGES ? 0 : stage + 1;
        phase += stage == 0;
    }

    __device__ static void prefetch(const Strided<T> &C)
    {
        constexpr int LINE = 128 / sizeof(T), LINES = TILE_ROWS / LINE;
        const int lane = int(threadIdx.x) % WARP, i = lane % LINES * LINE;
        for (int j = lane / LINES; j < C.n && i < C.m; j += WARP / LINES)
            prefetch_to_l2(&C(i, j));
    }
};

} // namespace
