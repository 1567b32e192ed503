/* The tile layer, in libmagmablas_tile: routines that spread over CPU cores, GPUs and MPI ranks.
 * See docs/tile.md. One thread calls it. Every rank makes the same calls in the same order, except
 * those marked local. A failure also goes to magma_xerbla. */
#pragma once

#include "morse/cher2k.h"
#include "morse/csyr2k.h"
#include "morse/dsyr2k.h"
#include "morse/ssyr2k.h"
#include "morse/types.h"
#include "morse/zher2k.h"
#include "morse/zsyr2k.h"

/* Starts up to so many CPU and GPU workers on each rank; -1 is all there are. Under an MPI
 * launcher it initializes MPI if the caller has not, and then finalizes it at exit. */
MORSE_EXTERN int MORSE_Init(int ncpus, int ncudas);
/* Finishes all tasks, prints the profile if there is one, and stops the workers. */
MORSE_EXTERN int MORSE_Finalize(void);

/* Local. Between the two, tasks run only while a call waits, be it for another rank. Idle
 * workers sleep anyway. */
MORSE_EXTERN int MORSE_Pause(void);
MORSE_EXTERN int MORSE_Resume(void);

/* Local. Without MPI there is one rank. */
MORSE_EXTERN int MORSE_My_Mpi_Rank(void);
MORSE_EXTERN int MORSE_Comm_rank(int *rank);
MORSE_EXTERN int MORSE_Comm_size(int *size);

/* Local. MORSE_PROFILING_MODE times each kernel; MORSE_PROGRESS shows how far a wait has got. */
MORSE_EXTERN int MORSE_Enable(MORSE_enum option);
MORSE_EXTERN int MORSE_Disable(MORSE_enum option);
/* Local. MORSE_TILE_SIZE is that of the LAPACK-layout routines. Its default suits the workers, so
 * it is a good size for descriptors too. */
MORSE_EXTERN int MORSE_Set(MORSE_enum parameter, int value);
MORSE_EXTERN int MORSE_Get(MORSE_enum parameter, int *value);

/* Describes the m x n part at (i, j) of an lm x ln matrix in mb x nb tiles; bsiz = mb * nb, and i
 * and j are multiples of mb and nb. Tile (r, c) of the whole matrix belongs to rank
 * (r % p) * q + c % q. `mat` holds this rank's tiles, each column-major and unpadded: the full ones
 * by columns, then the bottom edge, the right edge and the corner. NULL has them allocated. */
MORSE_EXTERN int MORSE_Desc_Create(MORSE_desc_t **desc, void *mat, MORSE_enum dtyp, int mb, int nb,
                                   int bsiz, int lm, int ln, int i, int j, int m, int n, int p,
                                   int q);
/* Local. Waits for the matrix's tasks, frees it, and sets *desc to NULL. */
MORSE_EXTERN int MORSE_Desc_Destroy(MORSE_desc_t **desc);
/* Local. Waits until this rank's tiles are up to date in `mat`. */
MORSE_EXTERN int MORSE_Desc_Getoncpu(MORSE_desc_t *desc);
/* Once the tasks so far are done with a tile, returns it to `mat` and drops its copies on other
 * ranks. It does not wait. */
MORSE_EXTERN int MORSE_Desc_Flush(MORSE_desc_t *desc, MORSE_sequence_t *sequence);

/* Copy from or to a column-major matrix on rank 0; other ranks ignore A and lda. Both wait. */
MORSE_EXTERN int MORSE_Lapack_to_Tile(void *A, int lda, MORSE_desc_t *desc);
MORSE_EXTERN int MORSE_Tile_to_Lapack(MORSE_desc_t *desc, void *A, int lda);

/* Local. */
MORSE_EXTERN int MORSE_Sequence_Create(MORSE_sequence_t **sequence);
/* Finishes all tasks, and returns the sequence's status, which is the same on every rank. Every
 * tile is then in its `mat` and nowhere else, so the caller may read and change it. */
MORSE_EXTERN int MORSE_Sequence_Wait(MORSE_sequence_t *sequence);
/* Waits first, if the sequence has tasks that were not waited for. */
MORSE_EXTERN int MORSE_Sequence_Destroy(MORSE_sequence_t *sequence);
