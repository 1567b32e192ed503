// The emulator's twin of src/cuda/ptx_barrier.cuh, which says what each function does.
#pragma once

#include "emulation/builtins.h"

class PhaseBarrier
{
  public:
    void open(int arrivals)
    {
        all = missing = unsigned(arrivals);
        phase = 0;
        bytes_left = 0;
    }

    void arrive(unsigned bytes = 0)
    {
        missing--;
        advance(int(bytes));
    }

    static void finish_reading() {}

    void copy(void *to, const void *from, unsigned bytes)
    {
        for (unsigned i = 0; i < bytes / sizeof(uint4); i++)
            static_cast<uint4 *>(to)[i] = static_cast<const uint4 *>(from)[i];
        advance(-int(bytes));
    }

    void send(bool wanted, uint4 *to, uint4 value, int rank)
    {
        if (!wanted)
            return;
        *static_cast<uint4 *>(emulator::in_cluster_block(to, rank)) = value;
        static_cast<PhaseBarrier *>(emulator::in_cluster_block(this, rank))
            ->advance(-int(sizeof value));
    }

    void await(int wanted) const
    {
        do
            emulator::poll();
        while (int(phase & 1) == (wanted & 1));
    }

  private:
    alignas(8) int bytes_left;
    unsigned all : 12, missing : 12, phase : 8;

    void advance(int bytes)
    {
        bytes_left += bytes;
        if (missing == 0 && bytes_left == 0) {
            missing = all;
            phase++;
        }
        emulator::publish();
    }
};
