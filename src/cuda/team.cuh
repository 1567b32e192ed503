// A *team* is the thread blocks that work on one matrix, and exchange a few numbers in the middle
// of a kernel. A block's *rank* is its number in the team.
//
// In each *round*, every block writes its numbers as messages to global memory and reads those of
// all the others, so each gets the same bits. Even and odd rounds use different messages, whatever
// their counts: a block can only be one round ahead of another.
//
// A message is no memory fence. So a block may overwrite data that another reads only after it has
// received a message that the other computed from that data.
//
// The blocks wait for each other, so a team of more than one needs launch_team(), and must fit on
// the multiprocessors of device_of(call). A small team can be a cluster instead: see
// ClusterReduction.
#pragma once

#include <string.h>

#include "cuda/scalar.cuh"
#include "tuning.h"

struct alignas(16) Message {
    uint64_t low, high;
};

struct Team {
    Message *messages; // zero before the first round
    int size;
    uint32_t round; // the last one that any kernel has used with these messages

    // For `count` real numbers per block.
    __host__ __device__ static int64_t message_count(int size, int count)
    {
        return int64_t(2) * size * count;
    }
};

// This many cleared messages, in scratch memory.
inline mb_sync_buffer sync_scratch(mb_call *call, int64_t messages)
{
    return {messages ? mb_scratch_zeroed(call, messages, sizeof(Message)) : nullptr, 0};
}

// The team of the next kernel that uses this buffer, which takes at most this many rounds.
inline Team next_team(mb_sync_buffer *sync, int size, int rounds)
{
    const Team team = {static_cast<Message *>(sync->data), size, sync->rounds};
    sync->rounds += rounds;
    return team;
}

constexpr int LARGEST_CLUSTER = 8;

// The most blocks of a team that is launched as a cluster instead. It is 0 for a stream that has
// only some of the multiprocessors, among which a cluster might not fit.
inline int64_t largest_cluster(const mb_call *call)
{
    const mb_device *device = device_of(call);
    const bool is_whole =
        device->multiprocessors == mb_cuda_device(call->queue->device)->multiprocessors;
    return device->code_arch >= 900 && is_whole
               ? mb_min(LARGEST_CLUSTER, mb_tuned(MB_PANEL_CLUSTER, device->arch))
               : 0;
}

// A cooperative launch starts only when all its blocks can run at once, whatever other streams do.
template <class... Parameters, class... Arguments>
void launch_team(void (*kernel)(Parameters...), Grid grid, int team_size, mb_call *call,
                 const Arguments &...arguments)
{
    grid.cooperative = team_size > 1;
    launch(kernel, grid, call, arguments...);
}

// For a stack, with a team in each row of the grid. Calls launch_some(grid, first member) for as
// many teams at a time as fit on the card.
template <class Launch>
void for_teams(const mb_call *call, int size, int64_t count, unsigned threads, Launch launch_some)
{
    const int64_t most = size > 1 ? device_of(call)->multiprocessors / size : count;
    for (int64_t first = 0; first < count; first += most)
        launch_some(Grid{dim3(unsigned(size), unsigned(mb_min(most, count - first))), threads},
                    first);
}

// Launches kernel(args, first member, team, is_cluster) for a stack's panels: as clusters with
// `cluster_bytes` of shared memory, or for 0 by for_teams(). Each team takes at most `rounds`.
template <class Args>
void launch_panels(void (*kernel)(Args, int64_t, Team, bool), mb_call *call, const Args &args,
                   int size, unsigned threads, size_t cluster_bytes, mb_sync_buffer *sync,
                   int rounds)
{
    const int64_t count = args.A.stack.count;
    if (cluster_bytes)
        launch(kernel,
               {.blocks = dim3(size, unsigned(count)),
                .threads = threads,
                .shared_bytes = cluster_bytes,
                .in_clusters = true},
               call, args, 0, next_team(sync, size, rounds), true);
    else
        for_teams(call, size, count, threads, [&](Grid grid, int64_t first) {
            launch_team(kernel, grid, size, call, args, first, next_team(sync, size, rounds),
                        false);
        });
}

template <class Real>
__device__ inline void write_message(Message *message, Real value, uint32_t round)
{
    uint32_t words[2] = {};
    memcpy(words, &value, sizeof value);
    const uint64_t stamp = uint64_t(round) << 32;
    store_relaxed(message, stamp | words[0], stamp | words[1]);
}

__device__ inline Message read_message(const Message *message)
{
    Message copy;
    load_relaxed(message, copy.low, copy.high);
    return copy;
}

__device__ inline bool has_arrived(Message message, uint32_t round)
{
    return uint32_t(message.low >> 32) == round && uint32_t(message.high >> 32) == round;
}

// All lanes of a warp must leave a polling loop together. Otherwise they stay diverged, and each
// later shuffle takes ten times as long.
__device__ inline bool warp_is_done(bool lane_is_done)
{
    return __all_sync(ALL_LANES, lane_is_done);
}

template <class Real>
__device__ inline Real value_of(Message message)
{
    const uint32_t words[2] = {uint32_t(message.low), uint32_t(message.high)};
    Real value;
    memcpy(&value, words, sizeof value);
    return value;
}

struct Add {
    template <class Real>
    __device__ Real operator()(Real a, Real b) const
    {
        return a + b;
    }
};

// For numbers that are not negative. It drops a NaN.
struct Larger {
    template <class Real>
    __device__ Real operator()(Real a, Real b) const
    {
        return fmax(a, b);
    }
};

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
        for (int mask = 1; mask < lanes; mask *= 2)
            total = combine(total, shuffle_xor(total, mask));
        if (lane == 0)
            values[index] = total;
        if (FROM_FIRST && lane == 0)
            values[count + index] = value_of<Real>(extra);
    }
    __syncthreads();
}

// A team that is a cluster needs no global memory. Its blocks write messages to each other's shared
// memory, which they reach sooner. This is the kernel's dynamic shared memory, for COUNT values.
template <int COUNT>
struct ClusterReduction {
    Message messages[2][COUNT][LARGEST_CLUSTER], from_first[2][COUNT];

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
        constexpr int LANES = THREADS / COUNT, EACH = LARGEST_CLUSTER / LANES;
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
#pragma unroll
        for (int mask = 1; mask < LANES; mask *= 2)
            total = combine(total, shuffle_xor(total, mask));
        if (lane == 0 && index < count)
            values[index] = total;
        if (FROM_FIRST && lane == 0 && index < count)
            values[count + index] = value_of<Real>(extra);
        __syncthreads();
    }
};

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
        combine_lanes<WARP>();
        if (threadIdx.x % WARP == 0)
            of_warps[threadIdx.x / WARP] = value;
        if (has_element)
            of_block = element;
        element = __syncthreads_or(has_element) ? of_block : Carried{};
        value = of_warps[threadIdx.x % WARPS];
        combine_lanes<WARPS>();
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

  private:
    template <int LANES>
    __device__ void combine_lanes()
    {
#pragma unroll
        for (int mask = 1; mask < LANES; mask *= 2)
            value = Combine{}(value, shuffle_xor(value, mask));
    }
};

template <int THREADS, class Real, class Combine>
__device__ inline Real combine_threads(Team &team, Real value, Combine)
{
    Combined<THREADS, Real, Combine> all = {value};
    all.share(team);
    return all.value;
}
