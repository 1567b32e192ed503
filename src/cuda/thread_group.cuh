// A *group* is the threads that work on one item, such as a small matrix of a stack: some
// neighbouring lanes of a warp, or else a whole block. Groups that share a warp also share its
// shuffles and barriers, so their loops must not depend on the data.
#pragma once

#include "cuda/scalar.cuh"
#include "tuning.h"

__host__ __device__ constexpr int power_of_two_from(int64_t least)
{
    int power = 1;
    while (power < least)
        power *= 2;
    return power;
}

__device__ inline int exponent_of(int power_of_two)
{
    return __ffs(power_of_two) - 1;
}

// A launch of `count` groups, each of at least `threads`. Groups of up to a warp share blocks.
struct ThreadGroups {
    static constexpr int LEAST = 4, SHARED_BLOCK = 2 * WARP, MOST_IN_BLOCK = SHARED_BLOCK / LEAST;

    int size;
    int64_t count;

    ThreadGroups(int64_t threads, int64_t count)
        : size(threads <= WARP ? power_of_two_from(mb_max(threads, LEAST))
                               : int(mb_roundup(threads, WARP))),
          count(count)
    {
    }

    int block_threads() const
    {
        return size <= WARP ? SHARED_BLOCK : size;
    }

    int in_block() const
    {
        return block_threads() / size;
    }

    Grid grid(size_t shared_bytes) const
    {
        return {unsigned(mb_ceildiv(count, in_block())), unsigned(block_threads()), shared_bytes};
    }
};

// A group is slow to factor a member in shared memory, so that must not leave the card idle.
inline bool has_many_members(const mb_call *call, mb_stack stack)
{
    return stack.count > 1 && mb_max(stack.count, call->chunk_members) >=
                                  mb_tuned(MB_SHARED_MEMBERS, mb_call_arch(call));
}

// Fewer threads in a group are less often idle. With this many, each multiprocessor has `enough`,
// given the number of groups and their bytes of shared memory.
inline int64_t threads_to_fill(const mb_call *call, int64_t enough, int64_t bytes, int64_t count)
{
    const mb_device *device = device_of(call);
    return enough / mb_max(1, mb_min(device->shared_bytes / bytes,
                                     mb_ceildiv(count, device->multiprocessors)));
}

// The calling thread's group. `place` numbers it within the block, and `index` within the grid.
struct ThreadGroup {
    const int size, lanes = min(size, WARP);
    const int place = int(threadIdx.x) / size, thread = int(threadIdx.x) - place * size;
    int64_t index = int64_t(blockIdx.x) * (int(blockDim.x) / size) + place;
    const bool exists; // a spare group has index 0, and only joins shuffles and barriers

    __device__ explicit ThreadGroup(ThreadGroups groups)
        : size(groups.size), exists(index < groups.count)
    {
        index = exists ? index : 0;
    }

    __device__ void sync() const
    {
        if (size <= WARP)
            __syncwarp();
        else
            __syncthreads();
    }
};

// A group of LANES neighbouring lanes, a power of two, for kernels that keep an item in registers
// and need only shuffles.
template <int LANES>
struct Subwarp {
    static Grid grid(int64_t count, unsigned threads)
    {
        return {unsigned(mb_ceildiv(count * LANES, threads)), threads};
    }

    __device__ static int64_t index()
    {
        return grid_thread() / LANES;
    }

    // A spare group, whose index() is not its member, takes the last and only joins shuffles.
    __device__ static int64_t member(const mb_stack &stack)
    {
        return mb_min(index(), stack.count - 1);
    }

    __device__ static int lane()
    {
        return int(threadIdx.x) % LANES;
    }

    // Within the warp.
    __device__ static int first_lane()
    {
        return int(threadIdx.x) % WARP - lane();
    }
};
