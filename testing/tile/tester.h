/* A tester of the tile layer describes one rank-2k update. The matrices of a case are in the host
 * memory of rank 0, which alone checks and prints. */
#pragma once

#include "driver/check.h"
#include "driver/options.h"
#include "morse.h"
#include "reference/rank2k.h"

/* The values of --version. */
enum { LAPACK_FORM = 1, TILE_FORM, ASYNC_FORM, TASK_FORM };

typedef struct {
    MORSE_desc_t *descs[3]; /* in the order of the case's operands */
    MORSE_sequence_t *sequence;
    MORSE_request_t request;
} tiled_case;

typedef struct {
    tester common; /* its peers are cuBLAS on resident data, cuBLAS-XT and OpenBLAS */
    MORSE_enum dtyp;
    /* Calls the case's form. TASK_FORM is one task on the first tiles, with the case's sizes. */
    int (*call)(const test_case *c, tiled_case *tiles);
} tile_tester;

int tile_tester_main(const tile_tester *t, int argc, char **argv);

/* The command line, and this process's place. */
typedef struct {
    const tile_tester *t;
    options o;
    int cpus, gpus, p, q, rank, ranks;
    bool starts_mpi, profile, progress, alone;
    const char *suite;
} tile_run;

/* Returns whether every row was right. */
bool tile_benchmark(const tile_run *run);
void tile_suite(const tile_run *run);
bool tile_suite_exists(const char *group);
const char *tile_suite_group(int index);

/* Groups of the suite that have files of their own. */
void tile_bad_arguments(const tile_run *run);
void tile_descriptors(const tile_run *run);
void tile_sequences(const tile_run *run);
void tile_workers(const tile_run *run);

#ifdef MAGMA_HAVE_CUDA
#include <cublasXt.h>
/* The handle for the cuBLAS-XT peer. */
extern cublasXtHandle_t tile_xt_handle;
#endif
