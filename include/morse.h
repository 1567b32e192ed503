/* The tile layer, in libmagmablas_tile: routines that spread over CPU cores, GPUs and MPI ranks.
 * See docs/tile.md. One thread calls it. Every rank makes the same calls in the same order, except
 * those marked local. A failure also goes to magma_xerbla. */
#pragma once

#include "morse/cblas3.h"
#include "morse/ccholesky.h"
#include "morse/cher2k.h"
#include "morse/cherk.h"
#include "morse/csyr2k.h"
#include "morse/dblas3.h"
#include "morse/dcholesky.h"
#include "morse/dsyr2k.h"
#include "morse/sblas3.h"
#include "morse/scholesky.h"
#include "morse/ssyr2k.h"
#include "morse/types.h"
#include "morse/zblas3.h"
#include "morse/zcholesky.h"
#include "morse/zher2k.h"
#include "morse/zherk.h"
#include "morse/zsyr2k.h"

/* Starts up to so many CPU and GPU workers on each rank; -1 is all there are. Under an MPI
 * launcher it initializes MPI if the caller has not, and then finalizes it at exit.
 * @param ncpus the most CPU workers
 * @param ncudas the most GPU workers */
MORSE_EXTERN int MORSE_Init(int ncpus, int ncudas);
/* Finishes all tasks, prints the profile if there is one, and stops the workers. */
MORSE_EXTERN int MORSE_Finalize(void);

/* Local. Between a pause and its end, tasks run only while a call waits, be it for another rank.
 * Idle workers sleep anyway. */
MORSE_EXTERN int MORSE_Pause(void);
MORSE_EXTERN int MORSE_Resume(void);

/* Local. This process's rank, and the number of ranks. Without MPI there is one rank. */
MORSE_EXTERN int MORSE_My_Mpi_Rank(void);
MORSE_EXTERN int MORSE_Comm_rank(int *rank);
MORSE_EXTERN int MORSE_Comm_size(int *size);

/* Local. Turns an option on or off. MORSE_PROFILING_MODE times each kernel; MORSE_PROGRESS shows
 * how far a wait has got. */
MORSE_EXTERN int MORSE_Enable(MORSE_enum option);
MORSE_EXTERN int MORSE_Disable(MORSE_enum option);
/* Local. Sets or gets a parameter. MORSE_TILE_SIZE is that of the LAPACK-layout routines. Its
 * default suits the workers, so it is a good size for descriptors too. */
MORSE_EXTERN int MORSE_Set(MORSE_enum parameter, int value);
MORSE_EXTERN int MORSE_Get(MORSE_enum parameter, int *value);

/* Describes a part of a matrix in tiles. Tile (r, c) of the whole matrix belongs to rank
 * (r % p) * q + c % q. In `mat`, each tile is column-major and unpadded: the full ones come first,
 * by columns, then the bottom edge, the right edge and the corner.
 * @param desc [out] the new descriptor
 * @param mat [in, out, host] this rank's tiles, or NULL to have them allocated
 * @param dtyp the type of the elements, such as `MorseRealDouble`
 * @param mb,nb the rows and columns of a tile
 * @param bsiz mb * nb
 * @param lm,ln the rows and columns of the whole matrix
 * @param i,j the part's first row and column, from 0: multiples of mb and nb
 * @param m,n the rows and columns of the part
 * @param p,q the rows and columns of the grid of ranks */
MORSE_EXTERN int MORSE_Desc_Create(MORSE_desc_t **desc, void *mat, MORSE_enum dtyp, int mb, int nb,
                                   int bsiz, int lm, int ln, int i, int j, int m, int n, int p,
                                   int q);
/* Allocates only the tiles of one triangle of a square matrix, on the same ranks. It serves
 * wherever a routine touches just that triangle.
 * @param desc [out] the new descriptor
 * @param dtyp the type of the elements, such as `MorseRealDouble`
 * @param uplo the stored triangle: `MorseLower` or `MorseUpper`
 * @param nb the rows and columns of a tile
 * @param n the order of the matrix
 * @param p,q the rows and columns of the grid of ranks */
MORSE_EXTERN int MORSE_Desc_Create_Triangle(MORSE_desc_t **desc, MORSE_enum dtyp, MORSE_enum uplo,
                                            int nb, int n, int p, int q);
/* Waits for the matrix's tasks, and then calls `fill` once for each stored tile, on the rank that
 * owns it and from as many threads as that has CPU workers. If a call gives up, all ranks get
 * MORSE_ERR_UNEXPECTED. `fill` must not call the tile layer.
 * @param desc [out] the descriptor of the tiles to fill
 * @param fill the function that writes a tile
 * @param data [in, out, host] is passed on to it */
MORSE_EXTERN int MORSE_Desc_Fill(MORSE_desc_t *desc, MORSE_fill_t fill, void *data);
/* Waits for the tasks of a Cholesky factor of any type, and gives every rank the natural logarithm
 * of the determinant of the matrix that was factored.
 * @param desc [in] the factor, as a successful potrf or posv leaves it
 * @param logdet [out, host] the logarithm */
MORSE_EXTERN int MORSE_Cholesky_Logdet(MORSE_desc_t *desc, double *logdet);
/* Local. Waits for the matrix's tasks, frees it, and sets *desc to NULL. */
MORSE_EXTERN int MORSE_Desc_Destroy(MORSE_desc_t **desc);
/* Local. Waits until this rank's tiles are up to date in `mat`. */
MORSE_EXTERN int MORSE_Desc_Getoncpu(MORSE_desc_t *desc);
/* Once the tasks so far are done with a tile, returns it to `mat` and drops its copies on other
 * ranks. It does not wait. */
MORSE_EXTERN int MORSE_Desc_Flush(MORSE_desc_t *desc, MORSE_sequence_t *sequence);

/* Copy from or to a column-major matrix on rank 0; other ranks ignore A and lda. Both wait. Of
 * a descriptor that stores a triangle, they copy just that. */
MORSE_EXTERN int MORSE_Lapack_to_Tile(void *A, int lda, MORSE_desc_t *desc);
MORSE_EXTERN int MORSE_Tile_to_Lapack(MORSE_desc_t *desc, void *A, int lda);

/* Local. Makes a sequence: calls and tasks that fail together. */
MORSE_EXTERN int MORSE_Sequence_Create(MORSE_sequence_t **sequence);
/* Finishes all tasks, and returns the sequence's status, which is the same on every rank. Every
 * tile is then in its `mat` and nowhere else, so the caller may read and change it. */
MORSE_EXTERN int MORSE_Sequence_Wait(MORSE_sequence_t *sequence);
/* Frees a sequence. Waits first, if the sequence has tasks that were not waited for. */
MORSE_EXTERN int MORSE_Sequence_Destroy(MORSE_sequence_t *sequence);
