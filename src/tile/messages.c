/* Messages between ranks. They go through StarPU's own thread, so that no two threads are ever in
 * MPI at once. */
#include <limits.h>
#include <starpu_mpi.h>

#include "index.h"
#include "morse.h"
#include "tile/ranks.h"
#include "tile/workers.h"

enum { MOST_VALUES = 3 };

int64_t mb_ranks_tags(int64_t count)
{
    static int64_t used;
    used += count;
    return used - count;
}

/* Whether the workers must be awake from wrap to unwrap. The other rank may be waiting for a task
 * of ours. And with a GPU, a tile from a rank that is further on may come first, and the MPI thread
 * then waits for a worker to allocate pinned memory for it. */
static bool needs_workers(void)
{
    return starpu_cuda_worker_get_count() > 0 || mb_workers_are_busy();
}

static starpu_data_handle_t wrap(void *data, size_t bytes)
{
    if (needs_workers())
        mb_workers_need();
    starpu_data_handle_t handle;
    starpu_variable_data_register(&handle, STARPU_MAIN_RAM, (uintptr_t)data, bytes);
    return handle;
}

static void unwrap(starpu_data_handle_t handle)
{
    starpu_data_unregister(handle);
    if (needs_workers())
        mb_workers_release();
}

void mb_ranks_send(void *data, size_t bytes, int to, int64_t tag)
{
    starpu_data_handle_t handle = wrap(data, bytes);
    starpu_mpi_send_prio(handle, to, tag, INT_MAX, mb_ranks.all);
    unwrap(handle);
}

void mb_ranks_receive(void *data, size_t bytes, int from, int64_t tag)
{
    starpu_data_handle_t handle = wrap(data, bytes);
    MPI_Status status;
    starpu_mpi_recv(handle, from, tag, mb_ranks.all, &status);
    unwrap(handle);
}

/* Each round doubles the number of ranks that a rank has heard from. */
static void minimize(int64_t values[MOST_VALUES])
{
    const int rank = mb_ranks.rank, size = mb_ranks.size;
    for (int distance = 1; distance < size; distance *= 2) {
        const int64_t tag = mb_ranks_tags(1);
        int64_t theirs[MOST_VALUES];
        starpu_data_handle_t ours = wrap(values, sizeof theirs);
        starpu_mpi_isend_detached_prio(ours, (rank + distance) % size, tag, INT_MAX, mb_ranks.all,
                                       NULL, NULL);
        mb_ranks_receive(theirs, sizeof theirs, (rank + size - distance) % size, tag);
        unwrap(ours);
        for (int i = 0; i < MOST_VALUES; i++)
            values[i] = mb_min(values[i], theirs[i]);
    }
}

int64_t mb_ranks_min(int64_t value)
{
    int64_t values[MOST_VALUES] = {value};
    minimize(values);
    return values[0];
}

double mb_ranks_sum(double value)
{
    for (int rank = 1; rank < mb_ranks.size; rank++) {
        const int64_t tag = mb_ranks_tags(1);
        double theirs = 0;
        if (mb_ranks.rank == rank)
            mb_ranks_send(&value, sizeof value, 0, tag);
        else if (mb_ranks.rank == 0)
            mb_ranks_receive(&theirs, sizeof theirs, rank, tag);
        value += theirs;
    }
    union {
        double real;
        int64_t bits;
    } sum = {value};
    sum.bits = mb_ranks_min(mb_ranks.rank == 0 ? sum.bits : INT64_MAX);
    return sum.real;
}

int mb_ranks_agree(int status, const int64_t *same, size_t count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = (hash + (uint64_t)same[i]) * 0x9e3779b97f4a7c15U;
    int64_t values[MOST_VALUES] = {status ? -status : INT_MAX, (int64_t)hash, ~(int64_t)hash};
    minimize(values);
    if (values[0] != INT_MAX)
        return (int)-values[0];
    return values[1] == ~values[2] ? MORSE_SUCCESS : MORSE_ERR_ILLEGAL_VALUE;
}
