// The tiles of members that differ in size, as one list. A first kernel adds up the members'
// numbers of tiles. The blocks of a fixed grid then draw tiles from the list until it is empty, so
// a member costs only what its own tiles do. Where all members have few tiles, each gets that many
// blocks instead, which saves the first kernel and the search.
//
// A Job has `count` members, and gives tiles(k) for each on the device.
#pragma once

#include "cuda/scalar.cuh"

struct TileList {
    int64_t count;
    unsigned blocks_each; // or 0, and then these count:
    int64_t *ends;        // of each member's tiles
    unsigned long long *drawn;

    // Calls visit(member, its tile) with the whole block, and with a barrier between two calls.
    template <class Job, class Visit>
    __device__ void walk(const Job &job, Visit visit) const
    {
        __shared__ int64_t member, tile;
        for (unsigned turn = 0;; turn++) {
            if (blocks_each == 0 && threadIdx.x < WARP)
                draw(member, tile);
            if (blocks_each > 0 && threadIdx.x == 0) {
                const int64_t own = blockIdx.x / blocks_each;
                tile = blockIdx.x % blocks_each + int64_t(turn) * blocks_each;
                member = tile < job.tiles(own) ? own : -1;
            }
            __syncthreads();
            const int64_t own_member = member, own_tile = tile;
            if (own_member < 0)
                return;
            visit(own_member, own_tile);
            __syncthreads();
        }
    }

  private:
    // The lanes look at 32 members at once, to find the first that ends after the place.
    __device__ void draw(int64_t &member, int64_t &tile) const
    {
        const int lane = int(threadIdx.x);
        const int64_t all = ends[count - 1],
                      place = shuffle(lane == 0 ? int64_t(atomicAdd(drawn, 1ULL)) : 0, 0);
        int64_t first = 0;
        for (int64_t length = count; length > 1 && place < all;) {
            length = mb_ceildiv(length, WARP);
            const int64_t last = mb_min(first + (lane + 1) * length, count) - 1;
            first += (__ffs(int(__ballot_sync(ALL_LANES, ends[last] > place))) - 1) * length;
        }
        if (lane == 0) {
            member = place < all ? first : -1;
            tile = place - (first > 0 ? ends[first - 1] : 0);
        }
    }
};

constexpr int LIST_THREADS = 512;

template <class Job>
__global__ __launch_bounds__(LIST_THREADS) void list_tiles_kernel(Job job, TileList list)
{
    __shared__ int64_t of_warps[LIST_THREADS / WARP];
    const int thread = int(threadIdx.x), lane = thread % WARP;
    const int64_t share = mb_ceildiv(list.count, LIST_THREADS), first = thread * share,
                  end = mb_min(first + share, list.count);
    await_inputs();
    int64_t own = 0;
#pragma unroll 4
    for (int64_t k = first; k < end; k++)
        own += job.tiles(k);
    int64_t sum = own;
    for (int distance = 1; distance < WARP; distance *= 2) {
        const int64_t other = shuffle(sum, max(lane - distance, 0));
        sum += lane >= distance ? other : 0;
    }
    if (lane == WARP - 1)
        of_warps[thread / WARP] = sum;
    __syncthreads();
    sum -= own;
    for (int warp = 0; warp < thread / WARP; warp++)
        sum += of_warps[warp];
    for (int64_t k = first; k < end; k++)
        list.ends[k] = sum += job.tiles(k);
    if (thread == 0)
        *list.drawn = 0;
}

// Where `most_tiles` is not known.
constexpr int64_t MANY_TILES = INT32_MAX;

// Of this side, in a length that a caller has given.
inline int64_t tiles_in(int64_t length, int side)
{
    return mb_ceildiv(mb_max(0, mb_min(length, MANY_TILES)), side);
}

struct Walkers {
    int threads, resident; // of a block, and blocks on a multiprocessor
    size_t shared_bytes = 0;
};

// The kernel walks the tiles. A member may have more than `most_tiles`, but is then slow. With a
// list, the grid extends only in y, so each block is the first in x.
template <class Job>
void launch_on_tiles(void (*kernel)(Job, TileList), Walkers walkers, mb_call *call, const Job &job,
                     int64_t most_tiles)
{
    constexpr int FEW_TILES = 4;
    MB_SCOPE(call);
    TileList list = {job.count, 0, nullptr, nullptr};
    Grid grid = {dim3(1, unsigned(walkers.resident * device_of(call)->multiprocessors)),
                 unsigned(walkers.threads), walkers.shared_bytes};
    // The static shared memory counts towards the 48 KB that a kernel gets without asking.
    grid.most_shared_bytes = walkers.shared_bytes > 47U << 10 ? walkers.shared_bytes : 0;
    if (most_tiles <= FEW_TILES && job.count <= INT32_MAX / FEW_TILES) {
        list.blocks_each = unsigned(mb_max(1, most_tiles));
        grid.blocks = unsigned(job.count) * list.blocks_each;
    } else {
        list.ends = scratch<int64_t>(call, job.count);
        list.drawn = scratch<unsigned long long>(call, 1);
        launch(list_tiles_kernel<Job>, {1, LIST_THREADS}, call, job, list);
    }
    launch(kernel, grid, call, job, list);
}
