/* What MORSE_Init sets up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "morse.h"

typedef struct {
    bool started, profiling, progress;
    int cpus, gpus;    /* this rank's workers */
    int64_t gpu_bytes; /* StarPU's room on the smallest GPU of any rank, or 0 if none has one */
    int tile_size;
    bool tile_size_set; /* by the user */
} mb_tile_context;

extern mb_tile_context mb_tile;

/* Passes a status on, after telling magma_xerbla of a failure. */
int mb_tile_report(const char *routine, int status);

/* The tile size that suits the workers. */
int mb_tile_default_size(void);
/* The tile size for a LAPACK-layout result of order n. */
int mb_tile_size_for(int n);
