/* A tester of the tile layer describes one routine. The matrices of a case are in the host
 * memory of rank 0, which alone checks and prints. */
#pragma once

#include "driver/check.h"
#include "driver/options.h"
#include "morse.h"
#include "reference/rank2k.h"

/* The values of --version. */
enum { LAPACK_FORM = 1, TILE_FORM, ASYNC_FORM, TASK_FORM };

typedef struct {
    MORSE_desc_t *descs[3]; /* in the order of the case's operands, or NULL */
    MORSE_sequence_t *sequence;
    MORSE_request_t request;
} tiled_case;

/* Calls the case's form. TASK_FORM is one task on the first tiles, with the case's sizes. */
typedef int tile_call(const test_case *c, tiled_case *tiles);

typedef struct tile_tester {
    tester common; /* its peers, if any, are cuBLAS on resident data, cuBLAS-XT and OpenBLAS */
    MORSE_enum dtyp;
    tile_call *call;
    const struct tile_tester *routines; /* those of routines.h, or NULL for a rank-2k update */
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
/* What takes their places for the routines of routines.h. */
void tile_bad_routine_arguments(const tile_run *run);
void tile_triangles(const tile_run *run);
void tile_not_definite(const tile_run *run);
void tile_copies(const tile_run *run);

#ifdef MAGMA_HAVE_CUDA
#include <cublasXt.h>
/* The handle for the cuBLAS-XT peer. */
extern cublasXtHandle_t tile_xt_handle;
#endif
