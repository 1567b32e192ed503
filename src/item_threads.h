/* Code that is written once for any threads that work on one item: one thread of either back end,
 * some neighbouring lanes of a warp, or a whole block. Unlike the groups of group.h, they do not
 * keep in step with the rest of their warp, so their loops may depend on the data. */
#pragma once

#include "group.h"

typedef struct {
    int rank, count; /* up to a warp, a power of two */
} mb_threads;

MB_GROUP_CODE mb_threads mb_one_thread(void)
{
    const mb_threads alone = {0, 1};
    return alone;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared */
#ifdef __cplusplus

/* A thread's share of a loop. */
#define MB_SHARED_FOR(i, begin, end, threads)                                                      \
    MB_PRAGMA(unroll 1)                                                                            \
    for (int i = (begin) + (threads).rank; i < (end); i += (threads).count)

MB_GROUP_CODE mb_threads mb_block_threads()
{
    return {int(threadIdx.x), int(blockDim.x)};
}

MB_GROUP_CODE unsigned mb_threads_lanes(mb_threads threads)
{
    return threads.count >= WARP
               ? ALL_LANES
               : ((1U << threads.count) - 1) << (threadIdx.x % WARP - threads.rank);
}

/* Afterwards each sees what the others have written. */
MB_GROUP_CODE void mb_threads_wait(mb_threads threads)
{
    if (threads.count > WARP)
        __syncthreads();
    else if (threads.count > 1)
        __syncwarp(mb_threads_lanes(threads));
}

/* Runs a statement with the same threads as `known`. Each way of waiting gets its own code, which
 * then has no branches for the others. */
#define MB_KNOWING(threads, statement)                                                             \
    do {                                                                                           \
        if (const mb_threads known = {(threads).rank, WARP}; (threads).count == WARP)              \
            statement;                                                                             \
        else if (const mb_threads known = {(threads).rank, max((threads).count, WARP + 1)};        \
                 (threads).count > WARP)                                                           \
            statement;                                                                             \
        else if (const mb_threads known = {(threads).rank, min((threads).count, WARP - 1)}; true)  \
            statement;                                                                             \
    } while (false)

/* It waits, too. */
template <class Number, class Combine>
MB_GROUP_CODE Number mb_threads_combine(mb_threads threads, Number value, Combine combine)
{
    __shared__ Number of_warps[WARP];
    if (threads.count >= WARP)
        value = combine_lanes(WARP, value, combine);
    else
        for (int bit = 1; bit < threads.count; bit *= 2)
            value = combine(value, __shfl_xor_sync(mb_threads_lanes(threads), value, bit));
    mb_threads_wait(threads);
    if (threads.count <= WARP)
        return value;
    if (threads.rank % WARP == 0)
        of_warps[threads.rank / WARP] = value;
    __syncthreads();
    value = of_warps[0];
    for (int warp = 1; warp < threads.count / WARP; warp++)
        value = combine(value, of_warps[warp]);
    return value;
}

MB_GROUP_CODE int mb_threads_largest(mb_threads threads, int value)
{
    return mb_threads_combine(threads, value, [](int a, int b) { return max(a, b); });
}

template <class Real>
MB_GROUP_CODE Real mb_threads_sum(mb_threads threads, Real value)
{
    return mb_threads_combine(threads, value, Add{});
}

#else

#define MB_SHARED_FOR(i, begin, end, threads) for (int i = ((void)(threads), begin); i < (end); i++)
#define MB_KNOWING(threads, statement)                                                             \
    do {                                                                                           \
        const mb_threads known = threads;                                                          \
        statement;                                                                                 \
    } while (false)
#define mb_threads_wait(threads) ((void)(threads))
#define mb_threads_largest(threads, value) ((void)(threads), (value))
#define mb_threads_sum(threads, value) ((void)(threads), (value))

#endif
/* NOLINTEND(bugprone-macro-parentheses) */
