// Reductions over a team that is a cluster. Its blocks write to each other's shared memory, which
// they reach sooner than global memory.
#pragma once

#include "cuda/ptx_barrier.cuh"
#include "cuda/scalar.cuh"
#include "cuda/team.cuh"

// The kernel's dynamic shared memory, for up to COUNT values. Rounds take its two halves in turn.
template <class Real, int COUNT>
struct ClusterReduction {
    // Each block's values, and then the further ones of the first block.
    alignas(uint4) Real received[2][PORTABLE_CLUSTER + 1][COUNT];
    PhaseBarrier barriers[2];

    // Every thread of the cluster calls this first.
    __device__ static void open(Team &team)
    {
        team.round = 0;
        if (threadIdx.x < 2)
            dynamic_shared<ClusterReduction>()->barriers[threadIdx.x].open(1);
        sync_cluster();
    }

    // As combine_in_team(), for values that are read in whole, aligned pieces of 16 bytes. No block
    // ends before all that is meant for it has arrived.
    template <int THREADS, bool FROM_FIRST, class Combine>
    __device__ static void combine(Team &team, Real *values, int count, Combine combine)
    {
        constexpr int IN_PIECE = sizeof(uint4) / sizeof(Real), PIECES = COUNT / IN_PIECE;
        static_assert(PORTABLE_CLUSTER * PIECES <= THREADS);
        ClusterReduction &own = *dynamic_shared<ClusterReduction>();
        const uint32_t round = team.round++;
        auto &received = own.received[round % 2];
        PhaseBarrier &barrier = own.barriers[round % 2];
        const int thread = int(threadIdx.x), rank = thread / PIECES, piece = thread % PIECES,
                  pieces = (count + IN_PIECE - 1) / IN_PIECE;
        const auto give = [&](const Real *from, int place) {
            if (rank < team.size && piece < pieces)
                barrier.send(true, reinterpret_cast<uint4 *>(received[place]) + piece,
                             reinterpret_cast<const uint4 *>(from)[piece], rank);
        };
        __syncthreads();
        give(values, int(blockIdx.x));
        if (FROM_FIRST && blockIdx.x == 0)
            give(values + count, PORTABLE_CLUSTER);
        if (thread == 0)
            barrier.arrive((team.size + FROM_FIRST) * pieces * sizeof(uint4));
        __syncthreads();
        if (thread < count) {
            barrier.await(int(round / 2));
            Real total = 0;
#pragma unroll
            for (int other = 0; other < PORTABLE_CLUSTER; other++)
                total = other < team.size ? combine(total, received[other][thread]) : total;
            values[thread] = total;
            if (FROM_FIRST)
                values[count + thread] = received[PORTABLE_CLUSTER][thread];
        }
        __syncthreads();
    }
};
