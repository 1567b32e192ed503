// The threads of the running kernel, and whose turn it is.
//
// The order is the one that a missing barrier likes least. A lane runs until it must wait, then the
// others of its warp, and the warp goes on until it can go no further. Which warp comes next, which
// block, and whether lanes go up or down, is drawn anew each time.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "emulation/kernel.h"

namespace emulator
{

constexpr int LANES = 32, MOST_WARPS = 32;

struct Warp;
struct Block;

struct Copy {
    void *to;
    char value[16];
    unsigned bytes, group;
};

struct Thread {
    void *fiber; // null before it starts
    Warp *warp;
    uint3 index;
    unsigned bit; // in its warp's masks
    unsigned polls;
    // What it waits for in meet_in_warp(), and with what.
    unsigned mask;
    void (*resolve)(Warp &warp, unsigned lanes);
    void *operands;
    // Its asynchronous copies, oldest first.
    std::vector<Copy> copies;
    unsigned groups;
};

struct Warp {
    // A live lane that is not running is in one of the other masks.
    unsigned live, ready, at_barrier, meeting, polling;
    unsigned bit; // in its block's mask
    Block *block;
    Thread lanes[LANES];
};

struct Block {
    uint3 index;
    unsigned ready_warps;
    bool lanes_go_down;
    int live;
    // The barrier that is filling, and the last one's result.
    Votes arrived, result;
    const char *file = "";
    int line;
    void *dynamic_shared;
    std::vector<char> static_shared; // while another block runs
    Warp warps[MOST_WARPS];
};

struct Grid {
    const void *kernel; // null between kernels
    const std::function<void()> *body;
    std::deque<Block> resident;
    uint64_t progress;    // counts ended threads, and writes that a poll could be waiting for
    unsigned cluster = 0; // its blocks, which are resident in the order of their ranks
    uint64_t cluster_arrivals = 0;
    bool inputs_awaited;
};

extern Grid grid;
extern Thread *current;
extern uint3 thread_index asm("emulated_thread"), block_index asm("emulated_block");
extern int lane_index asm("emulated_lane");
extern dim3 block_size asm("emulated_threads"), grid_size asm("emulated_blocks");

// Blocks run one after another, unless they run `together`.
void run_grid(const cudaLaunchConfig_t &config, bool together, const void *kernel,
              const std::function<void()> &body);

// When the lanes of `mask` have all come, the last calls resolve(), which changes their operands.
void meet_in_warp(unsigned mask, void (*resolve)(Warp &warp, unsigned lanes), void *operands);

template <class Visit>
void each_lane(unsigned lanes, Visit visit)
{
    for (; lanes; lanes &= lanes - 1)
        visit(__builtin_ctz(lanes));
}

} // namespace emulator
