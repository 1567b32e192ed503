#include "tile/ranks.h"

#include <sched.h>
#include <starpu_mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include "morse.h"

mb_rank_set mb_ranks = {.size = 1};

static bool launched(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMI_SIZE") || getenv("PMIX_RANK");
}

/* MPI cannot start twice, so it outlives MORSE_Finalize. A rank that exits with an error must not
 * wait for the others. */
static void finalize_mpi(int exit_status, void *unused)
{
    (void)unused;
    int finalized = 0;
    MPI_Finalized(&finalized);
    if (!finalized && exit_status == 0 && mb_ranks.size == 1)
        MPI_Finalize();
}

static int count_ranks(void)
{
    int initialized = 0, finalized = 0, level = 0, size = 1;
    MPI_Initialized(&initialized);
    MPI_Finalized(&finalized);
    if (finalized || (!initialized && !launched()))
        return 1;
    if (!initialized) {
        MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
        on_exit(finalize_mpi, NULL);
    }
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    return size;
}

/* StarPU calls MPI from a thread of its own. Common MPI libraries bear that at any level, so a
 * program that calls plain MPI_Init is warned, not refused. */
static void check_thread_level(void)
{
    int level = MPI_THREAD_SINGLE, lowest = MPI_THREAD_SINGLE;
    MPI_Query_thread(&level);
    MPI_Allreduce(&level, &lowest, 1, MPI_INT, MPI_MIN, mb_ranks.all);
    if (lowest < MPI_THREAD_SERIALIZED && mb_ranks.rank == 0)
        fprintf(stderr,
                "MORSE_Init: warning: MPI runs at MPI_THREAD_%s, but StarPU needs "
                "MPI_THREAD_SERIALIZED; ask MPI_Init_thread for that\n",
                lowest == MPI_THREAD_SINGLE ? "SINGLE" : "FUNNELED");
}

static int count_sharers(MPI_Comm node)
{
    cpu_set_t mine;
    CPU_ZERO(&mine);
    sched_getaffinity(0, sizeof mine, &mine);
    int sharers = 0;
    for (int rank = 0; rank < mb_ranks.node_size; rank++) {
        cpu_set_t common = mine;
        MPI_Bcast(&common, sizeof common, MPI_BYTE, rank, node);
        CPU_AND(&common, &common, &mine);
        sharers += CPU_COUNT(&common) > 0;
    }
    return sharers;
}

int mb_ranks_start(int (*start_starpu)(void))
{
    mb_ranks = (mb_rank_set){.size = count_ranks(), .node_size = 1, .sharers = 1};
    if (mb_ranks.size == 1)
        return start_starpu();
    MPI_Comm node;
    MPI_Comm_dup(MPI_COMM_WORLD, &mb_ranks.all);
    MPI_Comm_rank(mb_ranks.all, &mb_ranks.rank);
    check_thread_level();
    MPI_Comm_split_type(mb_ranks.all, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &mb_ranks.node_rank);
    MPI_Comm_size(node, &mb_ranks.node_size);
    mb_ranks.sharers = count_sharers(node);

    /* StarPU may measure the bus and write the result to files, so one rank of a machine is first.
     */
    int status = mb_ranks.node_rank == 0 ? start_starpu() : MORSE_SUCCESS, worst = 0;
    MPI_Barrier(node);
    MPI_Comm_free(&node);
    if (mb_ranks.node_rank != 0)
        status = start_starpu();
    MPI_Allreduce(&status, &worst, 1, MPI_INT, MPI_MIN, mb_ranks.all);
    if (!worst)
        return starpu_mpi_init_comm(NULL, NULL, 0, mb_ranks.all) ? MORSE_ERR_OUT_OF_RESOURCES : 0;
    if (!status)
        starpu_shutdown();
    MPI_Comm_free(&mb_ranks.all);
    mb_ranks = (mb_rank_set){.size = 1};
    return worst;
}

void mb_ranks_stop(void)
{
    if (mb_ranks.size > 1) {
        starpu_mpi_shutdown();
        MPI_Comm_free(&mb_ranks.all);
    }
    starpu_shutdown();
    mb_ranks = (mb_rank_set){.size = 1};
}
