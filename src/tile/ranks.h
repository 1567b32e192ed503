/* MPI. A process on its own has one rank and makes no MPI call. */
#pragma once

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int rank, size;
    MPI_Comm all;             /* for more than one rank */
    int node_rank, node_size; /* among the ranks on this machine */
    int sharers;              /* of those, how many may run on this rank's cores */
} mb_rank_set;

extern mb_rank_set mb_ranks;

/* Finds the ranks, then calls `start_starpu` on each and starts StarPU-MPI. Returns the same status
 * on all; after a failure, mb_ranks_stop is not needed. */
int mb_ranks_start(int (*start_starpu)(void));
/* Stops StarPU-MPI and StarPU. */
void mb_ranks_stop(void);

/* The first of `count` message tags that were never used. Every rank must ask alike. */
int64_t mb_ranks_tags(int64_t count);

/* Blocking messages. */
void mb_ranks_send(void *data, size_t bytes, int to, int64_t tag);
void mb_ranks_receive(void *data, size_t bytes, int from, int64_t tag);

/* These wait for every rank to call them, but not for tasks. */
int64_t mb_ranks_min(int64_t value);
/* Every rank gets the same bits. */
double mb_ranks_sum(double value);
/* The status that all go on with: the failure nearest to 0, if any. Ranks that differ in the
 * `count` values of `same` get MORSE_ERR_ILLEGAL_VALUE. */
int mb_ranks_agree(int status, const int64_t *same, size_t count);

#define MB_SAME(...)                                                                               \
    (const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t)
