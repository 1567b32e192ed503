// A *team* is the thread blocks that work on one matrix, and exchange messages in the middle of a
// kernel, in numbered *rounds*. A block's *rank* is its number in the team.
//
// The blocks wait for each other, so a team of more than one needs launch_team(), and must fit on
// the multiprocessors of device_of(call). A small team can be a cluster instead: see
// cluster_reduce.cuh.
#pragma once

#include "cuda/clusters.h"
#include "cuda/message.cuh"
#include "tuning.h"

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

// The team of the next kernel that uses this buffer, which takes at most this many rounds.
inline Team next_team(mb_sync_buffer *sync, int size, int rounds)
{
    const Team team = {static_cast<Message *>(sync->data), size, sync->rounds};
    sync->rounds += rounds;
    return team;
}

// The most blocks of a team that is launched as a cluster instead. It is 0 for a stream that has
// only some of the multiprocessors, among which a cluster might not fit.
inline int64_t largest_cluster(const mb_call *call, int most = PORTABLE_CLUSTER)
{
    const mb_device *device = device_of(call);
    const bool is_whole =
        device->multiprocessors == mb_cuda_device(call->queue->device)->multiprocessors;
    if (device->code_arch < 900 || !is_whole)
        return 0;
    const int64_t wanted = mb_min(most, mb_tuned(MB_PANEL_CLUSTER, device->arch));
    return wanted > PORTABLE_CLUSTER ? mb_min(wanted, mb_cuda_largest_cluster(call->queue->device))
                                     : wanted;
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

// Launches kernel(args, first member, team, is_cluster) for a stack's panels: as clusters, or else
// by for_teams(). `one` is the grid of one team, which takes at most `rounds`.
template <class Args>
void launch_panels(void (*kernel)(Args, int64_t, Team, bool), mb_call *call, const Args &args,
                   Grid one, mb_sync_buffer *sync, int rounds)
{
    const int size = int(one.blocks.x);
    one.blocks.y = unsigned(args.A.stack.count);
    if (one.in_clusters)
        launch(kernel, one, call, args, 0, next_team(sync, size, rounds), true);
    else
        for_teams(call, size, one.blocks.y, one.threads.x, [&](Grid grid, int64_t first) {
            grid.shared_bytes = one.shared_bytes;
            grid.most_shared_bytes = one.most_shared_bytes;
            launch_team(kernel, grid, size, call, args, first, next_team(sync, size, rounds),
                        false);
        });
}
