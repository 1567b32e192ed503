// The order in which the warps of a chase work, and how they pass data to each other. The sweeps
// and positions are those of zchase.h.
//
// In each sweep, a position can send CONTENTS vectors of MB_BAND elements as messages. Each must be
// read before the sweep after the next sends it again. A step may wait for the position before it
// in the same sweep, for the one after it in the sweep before, and for its own position's warps.
// @precisions normal z -> s d c
#pragma once

#include "cuda/scalar.cuh"
#include "cuda/team.cuh"
#include "spectral/zchase.h"

template <class T, int CONTENTS>
class ChaseWarp
{
    static constexpr int PARTS = MessagesOf<T>::COUNT;
    Message *const messages;

  public:
    // There are this many for each position, and they start as zeros.
    static constexpr int POSITION_MESSAGES = 2 * CONTENTS * PARTS * MB_BAND;

  protected:
    const int n;
    int p = 0, s = 0; // the position and sweep of the step at hand

    __device__ ChaseWarp(Message *messages, int n) : messages(messages), n(n) {}

    __device__ int sweeps(int position) const
    {
        return int(mb_zchase_sweeps(n, position));
    }

    // Calls step() for all sweeps of the positions from `first` up to `end`. All warps go by the
    // same clock, at which nothing waits for later work.
    template <class Step>
    __device__ void each_step(int first, int end, Step step)
    {
        for (int time = first; time < first + 2 * sweeps(first); time++)
            for (p = first + (time - first) % 2; p < min(end, time + 1); p += 2) {
                s = (time - p) / 2;
                if (s >= sweeps(p))
                    continue;
                step();
            }
    }

    // An element that a lane waits for. Without a source it is zero.
    struct Expected {
        const Message *source;
        int sweep;
        Message parts[PARTS] = {};

        __device__ bool is_here() const
        {
            return !source ||
                   (has_arrived(parts[0], sweep + 1) && has_arrived(parts[PARTS - 1], sweep + 1));
        }
        __device__ void look()
        {
            if (!is_here())
#pragma unroll
                for (int part = 0; part < PARTS; part++)
                    parts[part] = read_message(source + part * MB_BAND);
        }
        __device__ T value() const
        {
            const uint64_t values[2] = {value_of<uint64_t>(parts[0]),
                                        value_of<uint64_t>(parts[PARTS - 1])};
            T whole;
            memcpy(&whole, values, sizeof whole);
            return whole;
        }
    };

    __device__ Message *place_of(int content, int position, int sweep, int index) const
    {
        return messages + position * POSITION_MESSAGES +
               ((sweep & 1) * CONTENTS + content) * PARTS * MB_BAND + index;
    }

    __device__ void send(int content, int index, T value) const
    {
        uint64_t words[PARTS] = {};
        memcpy(words, &value, sizeof value);
#pragma unroll
        for (int part = 0; part < PARTS; part++)
            write_message(place_of(content, p, s, index + part * MB_BAND), words[part], s + 1);
    }

    __device__ Expected expect(int content, int position, int sweep, int index) const
    {
        const bool exists = position >= 0 && sweep >= 0 && sweep < sweeps(position);
        return {exists ? place_of(content, position, sweep, index) : nullptr, sweep};
    }

    __device__ static void await(Expected &one, Expected &other)
    {
        do {
            one.look();
            other.look();
        } while (!warp_is_done(one.is_here() && other.is_here()));
        __syncwarp();
    }
};
