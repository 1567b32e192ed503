// In each round, the blocks of a team give some records, and every block gets all of them in its
// shared memory. In a cluster, a block writes to the others' directly. Otherwise the records pass
// through global memory as messages, which takes three times as long.
#pragma once

#include "cuda/ptx_barrier.cuh"
#include "cuda/team.cuh"

// All threads of the block wait for `count` messages, and leave their values in `words`.
__device__ inline void receive_messages(const Message *messages, uint64_t *words, int count,
                                        uint32_t round)
{
    constexpr int BATCH = 4;
    const int threads = int(blockDim.x), thread = int(threadIdx.x);
    for (int first = thread; first - thread % WARP < count; first += BATCH * threads) {
        Message batch[BATCH];
        for (bool complete = false; !complete;) {
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                if (first + b * threads < count)
                    batch[b] = read_message(messages + first + b * threads);
            complete = true;
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                complete &= first + b * threads >= count || has_arrived(batch[b], round);
            complete = warp_is_done(complete);
        }
#pragma unroll
        for (int b = 0; b < BATCH; b++)
            if (first + b * threads < count)
                words[first + b * threads] = value_of<uint64_t>(batch[b]);
    }
    __syncthreads();
}

// The most blocks of a cluster, and the fewest threads in each.
constexpr int LARGEST_CLUSTER = 16, CLUSTER_THREADS = 128;

// A block may give again only when all have finished with the records that it would replace. With
// two BUFFERS that is so if every block gives in every round, after a barrier of its own.
template <class Record, int BUFFERS, bool IS_CLUSTER>
class Gather
{
  public:
    static_assert(alignof(Record) == sizeof(uint4));
    static constexpr int WORDS = sizeof(Record) / sizeof(uint64_t);

    // What it takes for rounds of `count` records: in dynamic shared memory, and of the team's.
    __host__ __device__ static constexpr size_t shared_bytes(int count)
    {
        return sizeof(Shared) + (BUFFERS * count - 1) * sizeof(Record);
    }
    __host__ __device__ static constexpr int message_count(int count)
    {
        return BUFFERS * count * WORDS;
    }

    // A cluster must synchronize before the first round.
    __device__ Gather(void *memory, Team team, int thread, int count)
        : shared(*static_cast<Shared *>(memory)), team(team), thread(thread), count(count)
    {
        if (IS_CLUSTER && threadIdx.x < BUFFERS)
            shared.barriers[threadIdx.x].open(1);
    }

    // Where this round's records arrive.
    __device__ Record *records() const
    {
        return &shared.first + buffer() * count;
    }

    // For all threads of the block, and a record in its shared memory. In a cluster, `amend` may
    // change the last 16 bytes on their way.
    template <class Amend>
    __device__ void give(const Record &record, int place, Amend amend) const
    {
        constexpr unsigned PIECES = WORDS / 2;
        if constexpr (IS_CLUSTER) {
#pragma unroll
            for (unsigned round = 0; round * CLUSTER_THREADS < LARGEST_CLUSTER * PIECES; round++) {
                const unsigned t = thread + round * blockDim.x, piece = t % PIECES;
                uint4 value = reinterpret_cast<const uint4 *>(&record)[piece], amended = value;
                amend(amended);
                shared.barriers[buffer()].send(
                    t < team.size * PIECES, reinterpret_cast<uint4 *>(records() + place) + piece,
                    piece == PIECES - 1 ? amended : value, int(t / PIECES));
            }
        } else {
#pragma unroll 1
            for (unsigned t = threadIdx.x; t < WORDS; t += blockDim.x)
                write_message(messages() + place * WORDS + t,
                              reinterpret_cast<const uint64_t *>(&record)[t], round());
        }
    }

    // Waits for the round's records, and ends it.
    __device__ Record *take()
    {
        Record *const all = records();
        if constexpr (IS_CLUSTER) {
            if (thread == 0)
                shared.barriers[buffer()].arrive(count * sizeof(Record));
            shared.barriers[buffer()].await(int(rounds / BUFFERS));
        } else {
            receive_messages(messages(), reinterpret_cast<uint64_t *>(all), count * WORDS, round());
        }
        rounds++;
        return all;
    }

  private:
    struct Shared {
        PhaseBarrier barriers[BUFFERS];
        Record first;
    } & shared;
    const Team team;
    const int thread, count;
    unsigned rounds = 0;

    __device__ int buffer() const
    {
        return int(rounds % BUFFERS);
    }
    __device__ uint32_t round() const
    {
        return team.round + rounds + 1;
    }
    __device__ Message *messages() const
    {
        return team.messages + buffer() * count * WORDS;
    }
};
