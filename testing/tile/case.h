/* One case on all ranks. Every rank calls these. */
#pragma once

#include "tile/tester.h"

/* Gives settings their sizes and operands, which are NULL except on rank 0. */
test_case tile_case_open(const tile_run *run, test_case c, int64_t n, int64_t k);
/* Descriptors in tiles of c->nb that hold the operands, and a sequence. For the routines of
 * routines.h, two seeds of three store a triangle alone. */
tiled_case tile_case_scatter(const tile_run *run, const test_case *c);
void tile_case_gather(const test_case *c, tiled_case *tiles);
void tile_case_release(tiled_case *tiles);
/* Judges the operands after a call that returned `status`. */
verdict tile_case_inspect(const tile_run *run, test_case *c, int status);

/* Runs a case in its form, and counts the result. */
void tile_case_check(const tile_run *run, const char *group, test_case settings, int64_t n,
                     int64_t k);
/* Idle workers spin. With more of them than cores, every message would wait for a time slice. */
void tile_let_workers_rest(void);
/* Ends the layer and starts it with other workers. */
void tile_restart(int cpus, int gpus);

/* Whether it holds on every rank. */
bool everywhere(bool holds);
#define EXPECT_EVERYWHERE(condition)                                                               \
    report(everywhere(condition), "%s:%d: %s", __FILE__, __LINE__, #condition)
/* A call that must return this status on every rank, and tell magma_xerbla of it. */
#define EXPECT_FAILURE(status, call)                                                               \
    (report_catch_xerbla(), EXPECT_EVERYWHERE((call) == (status) && report_xerbla() == (status)))
