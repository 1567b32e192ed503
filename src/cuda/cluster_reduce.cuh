// Reductions over a team that is a cluster. Its blocks write their messages to each other's shared
// memory, which they reach sooner than global memory.
#pragma once

#include "cuda/scalar.cuh"
#include "cuda/team.cuh"

// The kernel's dynamic shared memory, for COUNT values.
template <int COUNT>
struct ClusterReduction {
    Message messages[2][COUNT][PORTABLE_CLUSTER], from_first[2][COUNT];

    // Every thread of the cluster calls this first.
    __device__ static void open(Team &team)
    {
        team.messages = dynamic_shared<Message>();
        for (unsigned i = threadIdx.x; i < sizeof(ClusterReduction) / sizeof(Message);
             i += blockDim.x)
            team.messages[i] = {};
        sync_cluster();
    }

    // As combine_in_team(). No block ends before all that is meant for it has arrived.
    template <int THREADS, bool FROM_FIRST, class Real, class Combine>
    __device__ static void combine(Team &team, Real *values, int count, Combine combine)
    {
        constexpr int LANES = THREADS / COUNT, EACH = PORTABLE_CLUSTER / LANES;
        ClusterReduction &own = *dynamic_shared<ClusterReduction>();
        const uint32_t round = ++team.round;
        const int index = int(threadIdx.x) / LANES, lane = int(threadIdx.x) % LANES;
        Message *const messages = own.messages[round % 2][index];
        Message *const first = &own.from_first[round % 2][index];
        const auto takes = [&](int e) { return index < count && lane + e * LANES < team.size; };
        __syncthreads();
#pragma unroll
        for (int e = 0; e < EACH; e++) {
            if (takes(e))
                write_message(in_cluster_block(messages + blockIdx.x, lane + e * LANES),
                              values[index], round);
            if (FROM_FIRST && takes(e) && blockIdx.x == 0)
                write_message(in_cluster_block(first, lane + e * LANES), values[count + index],
                              round);
        }
        Message theirs[EACH], extra = {};
        for (bool complete = false; !complete;) {
#pragma unroll
            for (int e = 0; e < EACH; e++)
                theirs[e] = read_message(messages + lane + e * LANES);
            if (FROM_FIRST)
                extra = read_message(first);
            complete = !FROM_FIRST || !takes(0) || has_arrived(extra, round);
#pragma unroll
            for (int e = 0; e < EACH; e++)
                complete &= !takes(e) || has_arrived(theirs[e], round);
            complete = warp_is_done(complete);
        }
        Real total = 0;
#pragma unroll
        for (int e = 0; e < EACH; e++)
            total = takes(e) ? combine(total, value_of<Real>(theirs[e])) : total;
        total = combine_lanes(LANES, total, combine);
        if (lane == 0 && index < count)
            values[index] = total;
        if (FROM_FIRST && lane == 0 && index < count)
            values[count + index] = value_of<Real>(extra);
        __syncthreads();
    }
};
