// A number that one warp passes to others, through global or shared memory, while a kernel runs.
//
// Each 32 bits of data share a 64-bit word with the number of a round, which is never 0. So sending
// is one store, and the receiver polls until it sees the round that it expects.
//
// A message is no memory fence. So a block may overwrite data that another reads only after it has
// received a message that the other computed from that data.
#pragma once

#include <string.h>

#include "cuda/launch.cuh"

struct alignas(16) Message {
    uint64_t low, high;
};

// This many cleared messages, in scratch memory.
inline mb_sync_buffer sync_scratch(mb_call *call, int64_t messages)
{
    return {messages ? mb_scratch_zeroed(call, messages, sizeof(Message)) : nullptr, 0};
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

// The messages that carry a real or complex number.
template <class T>
struct MessagesOf {
    static constexpr int COUNT = sizeof(T) > 8 ? 2 : 1;
    Message parts[COUNT];

    __device__ void write(T value, uint32_t round)
    {
        uint64_t words[COUNT] = {};
        memcpy(words, &value, sizeof value);
#pragma unroll
        for (int part = 0; part < COUNT; part++)
            write_message(parts + part, words[part], round);
    }

    // Returns whether they have arrived, and then gives the value.
    __device__ bool read(T &value, uint32_t round) const
    {
        uint64_t words[COUNT];
        bool is_complete = true;
#pragma unroll
        for (int part = 0; part < COUNT; part++) {
            const Message message = read_message(parts + part);
            words[part] = value_of<uint64_t>(message);
            is_complete &= has_arrived(message, round);
        }
        memcpy(&value, words, sizeof value);
        return is_complete;
    }
};
