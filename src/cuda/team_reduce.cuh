// Reductions over the blocks of a team.
//
// In each round, every block writes its numbers as messages to global memory and reads those of
// all the others, so each gets the same bits. Even and odd rounds use different messages, whatever
// their counts: a block can only be one round ahead of another.
#pragma once

#include "cuda/scalar.cuh"
#include "cuda/team.cuh"

// Replaces values[0 .. count), in shared memory, by their combination over the team. With
// FROM_FIRST, the next `count` values become those of rank 0. `count` is a power of two, at most
// THREADS / 2. Every thread of the block calls this; it starts and ends with a barrier.
template <int THREADS, bool FROM_FIRST = false, class Real, class Combine>
__device__ inline void combine_in_team(Team &team, int rank, Real *values, int count,
                                       Combine combine)
{
    constexpr int BATCH = 4;
    __syncthreads();
    if (team.size == 1)
        return;
    const uint32_t round = ++team.round;
    const int thread = int(threadIdx.x), lanes = min(THREADS / count, WARP);
    const int index = thread / lanes, lane = thread % lanes;
    Message *messages = team.messages + (int64_t(2) * index + round % 2) * team.size;
    Message *from_first = messages + int64_t(2) * count * team.size;
    if (index < count) {
        if (lane == 0)
            write_message(messages + rank, values[index], round);
        if (FROM_FIRST && lane == 0 && rank == 0)
            write_message(from_first, values[count + index], round);
        Real total = 0;
        Message extra = {};
        // Lanes past the end repeat the last block, and drop what they read.
        for (int first = 0; first < team.size; first += BATCH * lanes) {
            Message batch[BATCH];
            for (bool complete = false; !complete;) {
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    batch[b] =
                        read_message(messages + min(first + lane + b * lanes, team.size - 1));
                if (FROM_FIRST)
                    extra = read_message(from_first);
                complete = !FROM_FIRST || has_arrived(extra, round);
#pragma unroll
                for (const Message &message : batch)
                    complete &= has_arrived(message, round);
                complete = warp_is_done(complete);
            }
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                if (first + lane + b * lanes < team.size)
                    total = combine(total, value_of<Real>(batch[b]));
        }
        // With fewer than 32 lanes per value, all the block's threads are here.
        total = combine_lanes<true>(lanes, total, combine);
        if (lane == 0)
            values[index] = total;
        if (FROM_FIRST && lane == 0)
            values[count + index] = value_of<Real>(extra);
    }
    __syncthreads();
}

// The combination of a value over all the threads of a team, in which blockIdx.x is the rank. With
// an Element, the Combine is Add, and the one thread that calls set_element() also broadcasts that.
//
// User is a tag: each gets shared memory of its own. So a team of one block needs only one barrier
// here, if there is another before the next call with the same User.
template <int THREADS, class Real, class Combine, class User = Combine, class Element = void>
struct Combined {
    static constexpr bool CARRIES = !std::is_void_v<Element>;
    using Carried = std::conditional_t<CARRIES, Element, Real>;
    static constexpr int MESSAGES = !CARRIES ? 1 : is_complex<Carried> ? 4 : 2;

    Real value = 0;
    Carried element = {};
    bool has_element = false;

    __device__ void set_element(Carried own)
    {
        element = own;
        has_element = true;
    }

    __device__ void share(Team &team)
    {
        constexpr int WARPS = THREADS / WARP;
        __shared__ Real of_warps[WARPS], messages[MESSAGES];
        __shared__ Carried of_block;
        value = combine_lanes(WARP, value, Combine{});
        if (threadIdx.x % WARP == 0)
            of_warps[threadIdx.x / WARP] = value;
        if (has_element)
            of_block = element;
        element = __syncthreads_or(has_element) ? of_block : Carried{};
        value = of_warps[threadIdx.x % WARPS];
        value = combine_lanes(WARPS, value, Combine{});
        if (team.size == 1)
            return;
        if (threadIdx.x < MESSAGES)
            messages[threadIdx.x] = threadIdx.x == 0   ? value
                                    : threadIdx.x == 1 ? real(element)
                                                       : imag(element);
        // Unlike a + b, this sum keeps an element's -0 among the others' +0.
        combine_in_team<THREADS>(team, int(blockIdx.x), messages, MESSAGES, [](Real a, Real b) {
            return CARRIES ? -(-a - b) : Combine{}(a, b);
        });
        value = messages[0];
        if constexpr (is_complex<Carried>)
            element = {messages[1], messages[2]};
        else if constexpr (CARRIES)
            element = messages[1];
    }
};

template <int THREADS, class Real, class Combine>
__device__ inline Real combine_threads(Team &team, Real value, Combine)
{
    Combined<THREADS, Real, Combine> all = {value};
    all.share(team);
    return all.value;
}
