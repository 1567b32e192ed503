// What the instructions that involve a whole warp, or take time, compute.
#include <cmath>
#include <cstring>

#include "emulation/device.h"
#include "emulation/faults.h"
#include "emulation/scheduler.h"

namespace emulator
{
namespace
{

template <class Operands>
Operands &operands_of(Warp &warp, int lane)
{
    return *static_cast<Operands *>(warp.lanes[lane].operands);
}

struct Shuffle {
    uint64_t value, result;
    int source;
};

void resolve_shuffle(Warp &warp, unsigned lanes)
{
    each_lane(lanes, [&](int l) {
        Shuffle &own = operands_of<Shuffle>(warp, l);
        own.result =
            lanes >> own.source & 1 ? operands_of<Shuffle>(warp, own.source).value : UINT64_MAX;
    });
}

struct Reduction {
    int64_t value;
    Fold fold;
};

void resolve_reduction(Warp &warp, unsigned lanes)
{
    Reduction total = operands_of<Reduction>(warp, __builtin_ctz(lanes));
    each_lane(lanes & (lanes - 1), [&](int l) {
        total.value = total.fold(total.value, operands_of<Reduction>(warp, l).value);
    });
    each_lane(lanes, [&](int l) { operands_of<Reduction>(warp, l).value = total.value; });
}

// The layout of mma.m16n8k4.f64: lane 4 g + t gives P(g, t), P(g + 8, t) and Q(g, t), and has the
// sums of the rows g and g + 8 in the columns 2 t and 2 t + 1.
void resolve_product(Warp &warp, unsigned lanes)
{
    if (lanes != ~0U)
        fault("mma needs all the lanes of a warp");
    double p[16][4], q[8][4];
    for (int l = 0; l < LANES; l++) {
        const Fragments &own = operands_of<Fragments>(warp, l);
        p[l / 4][l % 4] = own.p[0];
        p[l / 4 + 8][l % 4] = own.p[1];
        q[l / 4][l % 4] = own.q;
    }
    for (int l = 0; l < LANES; l++) {
        auto &sums = operands_of<Fragments>(warp, l).sums;
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++)
                for (int k = 0; k < 4; k++)
                    sums[i][j] = std::fma(p[l / 4 + 8 * i][k], q[l % 4 * 2 + j][k], sums[i][j]);
    }
}

} // namespace

uint64_t shuffle(unsigned mask, uint64_t value, int source)
{
    Shuffle operands = {.value = value, .source = source};
    meet_in_warp(mask, resolve_shuffle, &operands);
    return operands.result;
}

int64_t reduce(unsigned mask, int64_t value, Fold fold)
{
    Reduction operands = {.value = value, .fold = fold};
    meet_in_warp(mask, resolve_reduction, &operands);
    return operands.value;
}

void multiply(Fragments &fragments)
{
    meet_in_warp(~0U, resolve_product, &fragments);
}

void start_copy(void *to, const void *value, size_t bytes)
{
    Copy copy = {.to = to, .bytes = unsigned(bytes), .group = current->groups};
    memcpy(copy.value, value, bytes);
    memset(to, POISON, bytes);
    current->copies.push_back(copy);
}

void commit_copies()
{
    current->groups++;
}

void await_copies(int pending_groups)
{
    std::vector<Copy> &copies = current->copies;
    auto copy = copies.begin();
    for (; copy != copies.end() && int(current->groups - copy->group) > pending_groups; ++copy)
        memcpy(copy->to, copy->value, copy->bytes);
    copies.erase(copies.begin(), copy);
}

void await_inputs()
{
    grid.inputs_awaited = true;
}

void *dynamic_shared()
{
    return current->warp->block->dynamic_shared;
}

void *in_cluster_block(void *shared, int rank)
{
    if (unsigned(rank) >= grid.cluster || !grid.resident[rank].live)
        fault("block %d of the cluster does not exist, or has ended", rank);
    return static_cast<char *>(grid.resident[rank].dynamic_shared) +
           (static_cast<char *>(shared) - static_cast<char *>(dynamic_shared()));
}

void sync_cluster()
{
    if (!grid.cluster)
        fault("the kernel was not launched in clusters");
    const uint64_t threads = grid.cluster * volume(block_size),
                   all = (grid.cluster_arrivals++ / threads + 1) * threads;
    publish();
    while (grid.cluster_arrivals < all)
        poll();
}

} // namespace emulator
