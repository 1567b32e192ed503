#include "emulation/scheduler.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "emulation/device.h"
#include "emulation/faults.h"
#include "emulation/fibers.h"

extern "C" char emulated_shared_begin[], emulated_shared_end[];

namespace emulator
{

Grid grid;
Thread *current;
uint3 thread_index, block_index;
int lane_index;
dim3 block_size, grid_size;

namespace
{

// A thread gives way at every so many polls. This many rounds of that in vain are a deadlock.
constexpr unsigned POLLS_PER_TURN = 8, MOST_IDLE_ROUNDS = 5000;

std::minstd_rand draw(setting("EMULATOR_SEED", 1, 1, INT32_MAX));
void *host_fiber;

// Not memcpy and memset: ASan would stop them at its guards between the variables.
size_t static_bytes()
{
    return size_t(emulated_shared_end - emulated_shared_begin);
}

void copy_static_shared(char *to, const char *from) // NOLINT(readability-non-const-parameter)
{
    size_t bytes = static_bytes();
    asm volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(bytes) : : "memory");
}

void poison_static_shared()
{
    char *to = emulated_shared_begin;
    size_t bytes = static_bytes();
    asm volatile("rep stosb" : "+D"(to), "+c"(bytes) : "a"(POISON) : "memory");
}

void wake(Warp &warp, unsigned &waiting, unsigned lanes)
{
    waiting &= ~lanes;
    warp.ready |= lanes;
    if (lanes)
        warp.block->ready_warps |= warp.bit;
}

// Null if none is ready.
Warp *draw_warp(Block &block)
{
    unsigned warps = block.ready_warps;
    if (!warps)
        return nullptr;
    for (unsigned skipped = draw() % __builtin_popcount(warps); skipped; skipped--)
        warps &= warps - 1;
    return &block.warps[__builtin_ctz(warps)];
}

// Takes a ready thread of `warp`, or else of its block. Null if there is none.
[[gnu::always_inline]] inline Thread *take_thread(Warp *warp)
{
    Block &block = *warp->block;
    if (!warp->ready) {
        block.ready_warps &= ~warp->bit;
        warp = draw_warp(block);
        if (!warp)
            return nullptr;
    }
    lane_index = block.lanes_go_down ? 31 - __builtin_clz(warp->ready) : __builtin_ctz(warp->ready);
    warp->ready &= ~(1U << lane_index);
    current = &warp->lanes[lane_index];
    thread_index = current->index;
    return current;
}

void run_threads(void *stack);

void switch_to(void **from, Thread *next)
{
    switch_fiber(from, !next ? host_fiber : next->fiber ? next->fiber : new_fiber(run_threads));
}

// The running thread must be in one of its warp's masks. Others run until its turn comes again.
[[gnu::always_inline]] inline void give_way(Warp *to)
{
    Thread *self = current, *next = take_thread(to);
    if (next != self)
        switch_to(&self->fiber, next);
}

// Returns a warp to go on with.
Warp *open_barrier(Block &block)
{
    block.result = block.arrived;
    block.arrived = {};
    block.lanes_go_down = draw() & 64;
    for (Warp &warp : block.warps)
        wake(warp, warp.at_barrier, warp.at_barrier);
    return draw_warp(block);
}

// Ends the meeting that `host` waits in, if all have come.
void close_meeting(Warp &warp, const Thread &host)
{
    const unsigned lanes = host.mask & warp.live;
    if (lanes & ~warp.meeting)
        return;
    bool same_mask = true, same_kind = true;
    each_lane(lanes, [&](int l) {
        same_mask &= warp.lanes[l].mask == host.mask;
        same_kind &= warp.lanes[l].resolve == host.resolve;
    });
    if (!same_mask)
        return;
    if (!same_kind)
        fault("the lanes of a warp meet in different operations");
    host.resolve(warp, lanes);
    wake(warp, warp.meeting, lanes);
}

// Nobody waits for a thread that has ended.
void end_thread(Thread &thread)
{
    Warp &warp = *thread.warp;
    Block &block = *warp.block;
    grid.progress++;
    warp.live &= ~thread.bit;
    each_lane(warp.meeting, [&](int l) {
        if (warp.meeting >> l & 1)
            close_meeting(warp, warp.lanes[l]);
    });
    if (--block.live && block.arrived.all == block.live)
        open_barrier(block);
}

// Threads that never wait follow each other on one stack.
void run_threads(void *stack)
{
    Thread *next = nullptr;
    do {
        (*grid.body)();
        end_thread(*current);
        next = take_thread(current->warp);
    } while (next && !next->fiber);
    release_stack(stack);
    void *ended = nullptr;
    switch_to(&ended, next);
}

uint3 coordinates(uint64_t number, dim3 size)
{
    return {unsigned(number % size.x), unsigned(number / size.x % size.y),
            unsigned(number / size.x / size.y)};
}

void place_threads(Block &block, size_t shared_bytes)
{
    for (unsigned t = 0; t < volume(block_size); t++)
        block.warps[t / LANES].lanes[t % LANES].index = coordinates(t, block_size);
    if (posix_memalign(&block.dynamic_shared, 16, shared_bytes) != 0)
        fault("there is no memory for a block");
}

void start_block(Block &block, uint64_t number, size_t shared_bytes)
{
    block.index = coordinates(number, grid_size);
    block.live = int(volume(block_size));
    block.lanes_go_down = draw() & 64;
    memset(block.dynamic_shared, POISON, shared_bytes);
    for (int t = 0; t < block.live; t++) {
        Warp &warp = block.warps[t / LANES];
        Thread &thread = warp.lanes[t % LANES];
        thread.fiber = nullptr;
        thread.copies.clear();
        warp.polling = warp.live |= thread.bit;
    }
}

// Runs the block until it has ended, or all its threads wait and some for memory.
void take_turn(Block &block)
{
    for (Warp &warp : block.warps)
        wake(warp, warp.polling, warp.polling);
    if (!block.ready_warps)
        fault("deadlock: the threads of a block wait for each other");
    block_index = block.index;
    switch_to(&host_fiber, take_thread(draw_warp(block)));
}

// All blocks use the same __shared__ variables, so each takes its values along when it gives way.
void run_together(std::vector<Block *> blocks)
{
    Block *owner = nullptr;
    for (unsigned round = 0, idle = 0; !blocks.empty(); round++) {
        const uint64_t progress = grid.progress;
        std::shuffle(blocks.begin(), blocks.end(), draw);
        for (Block *block : blocks) {
            if (owner && owner != block && owner->live) {
                owner->static_shared.resize(static_bytes());
                copy_static_shared(owner->static_shared.data(), emulated_shared_begin);
            }
            if (round == 0)
                poison_static_shared();
            else if (owner != block)
                copy_static_shared(emulated_shared_begin, block->static_shared.data());
            take_turn(*(owner = block));
        }
        blocks.erase(
            std::remove_if(blocks.begin(), blocks.end(), [](Block *b) { return !b->live; }),
            blocks.end());
        idle = grid.progress == progress ? idle + 1 : 0;
        if (idle == MOST_IDLE_ROUNDS)
            fault("deadlock: threads poll memory that no running thread writes");
    }
}

void add_resident_block()
{
    Block &block = grid.resident.emplace_back();
    for (int t = 0; t < MOST_WARPS * LANES; t++) {
        Warp &warp = block.warps[t / LANES];
        warp.block = &block;
        warp.bit = 1U << t / LANES;
        warp.lanes[t % LANES].warp = &warp;
        warp.lanes[t % LANES].bit = 1U << t % LANES;
    }
}

} // namespace

void run_grid(const cudaLaunchConfig_t &config, bool together, const void *kernel,
              const std::function<void()> &body)
{
    grid.kernel = kernel;
    grid.body = &body;
    grid_size = config.gridDim;
    block_size = config.blockDim;
    grid.cluster_arrivals = 0;
    const uint64_t cluster = std::max(grid.cluster, 1U);
    std::vector<uint64_t> order(volume(grid_size) / cluster);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), draw);

    std::vector<Block *> blocks(together ? order.size() : cluster);
    for (size_t b = 0; b < blocks.size(); b++) {
        if (b == grid.resident.size())
            add_resident_block();
        place_threads(*(blocks[b] = &grid.resident[b]), config.dynamicSmemBytes);
    }
    for (uint64_t started = 0; started < volume(grid_size);) {
        for (Block *block : blocks) {
            start_block(*block, order[started / cluster] * cluster + started % cluster,
                        config.dynamicSmemBytes);
            started++;
        }
        run_together(blocks);
    }
    for (Block *block : blocks)
        free(block->dynamic_shared);
    grid.kernel = nullptr;
}

Votes meet_in_block(bool vote, const char *file, int line)
{
    Warp *warp = current->warp;
    Block &block = *warp->block;
    if (block.arrived.all && block.line != line)
        fault("a thread is at the barrier of %s:%d, and others of its block at another", file,
              line);
    block.file = file;
    block.line = line;
    block.arrived.yes += vote;
    warp->at_barrier |= current->bit;
    current->polls = 0;
    give_way(++block.arrived.all == block.live ? open_barrier(block) : warp);
    return block.result;
}

void meet_in_warp(unsigned mask, void (*resolve)(Warp &warp, unsigned lanes), void *operands)
{
    Thread &self = *current;
    Warp &warp = *self.warp;
    if (!(mask & self.bit))
        fault("a lane is not in its own mask, %08x", mask);
    self.mask = mask;
    self.resolve = resolve;
    self.operands = operands;
    warp.meeting |= self.bit;
    if (!(mask & warp.ready))
        close_meeting(warp, self);
    give_way(&warp);
}

void poll()
{
    if (++current->polls % POLLS_PER_TURN == 0) {
        current->warp->polling |= current->bit;
        give_way(current->warp);
    }
}

void publish()
{
    grid.progress++;
}

} // namespace emulator
