/* Descriptors: where each tile is, and its StarPU handle. */
#pragma once

#include <starpu.h>
#include <stdbool.h>

#include "magma_types.h"
#include "morse.h"

typedef struct mb_desc {
    MORSE_desc_t shown;
    int lm, ln;               /* the whole matrix */
    int first_row, first_col; /* of tiles, where the described part starts */
    int p, q;
    magma_uplo_t part;        /* the tiles that are stored */
    int64_t *column_starts;   /* of a triangle: in `mat`, for each column of tiles and the end */
    int64_t local_m, local_n; /* the size of this rank's share of the whole matrix */
    size_t element_bytes;
    enum { MB_BORROWED, MB_BORROWED_AND_PINNED, MB_ALLOCATED, MB_ALLOCATED_PINNED } memory;
    int64_t first_tag;
    starpu_data_handle_t *handles; /* by columns; NULL until a task on this rank needs one */
    bool in_use;                   /* by a task on any rank, since the last wait */
    struct mb_desc *next;
} mb_desc;

/* The descriptor behind a public pointer, or NULL if there is none. */
mb_desc *mb_desc_find(const MORSE_desc_t *shown);

/* Gives a new descriptor its message tags and lets mb_desc_find know it; and takes that back, once
 * its tasks are done. */
void mb_desc_add(mb_desc *desc);
void mb_desc_remove(mb_desc *desc);

static inline int64_t mb_desc_tile_count(const mb_desc *desc)
{
    return (int64_t)desc->shown.mt * desc->shown.nt;
}

/* A number that is the same on every rank. */
static inline int64_t mb_desc_identity(const mb_desc *desc)
{
    return desc ? desc->first_tag : -1;
}

static inline bool mb_desc_stores(const mb_desc *desc, magma_uplo_t part)
{
    return desc->part == MagmaFull || desc->part == part;
}

/* Tile (row, col) of the described part. */
typedef struct {
    mb_desc *desc;
    int row, col;
} mb_tile_id;

/* Column-major memory. */
typedef struct {
    void *data;
    int64_t rows, cols, ld;
} mb_tile_data;

/* Whether it is within the matrix, and stored. */
bool mb_tile_exists(mb_tile_id tile);
int mb_tile_owner(mb_tile_id tile);
bool mb_tile_is_local(mb_tile_id tile);
/* The data is NULL for another rank's tile, and for one that is not stored. */
mb_tile_data mb_tile_data_of(mb_tile_id tile);
starpu_data_handle_t mb_tile_handle(mb_tile_id tile);

/* Once the tasks so far are done with the tile, drops the copies on other ranks. Every rank must
 * call this at the same point. */
void mb_tile_drop_copies(mb_tile_id tile);
/* Starts copying a local tile to this rank's GPU, if it has exactly one. */
void mb_tile_prefetch(mb_tile_id tile, int priority);
/* Once the tasks so far are done with it, copies it back from the GPU, and lets it go there. */
void mb_tile_retire(mb_tile_id tile);

/* Waits for the tasks and messages of every descriptor in use, and leaves each tile in its owner's
 * host memory alone. Every rank must call this at the same point. */
void mb_desc_settle_all(void);
void mb_desc_unregister_all(void);

/* Gives desc->shown.mat memory that a GPU can copy from at full speed, and takes it away. */
int mb_desc_acquire_memory(mb_desc *desc);
void mb_desc_release_memory(mb_desc *desc);

/* A whole matrix or a triangle, in square tiles on every rank, with no report. */
int mb_desc_create(MORSE_desc_t **out, MORSE_enum dtyp, magma_uplo_t part, int nb, int m, int n);
/* Copies the stored part between the tiles and a column-major matrix on rank 0. No task may be
 * using them. */
int mb_desc_copy(mb_desc *desc, void *A, int64_t lda, bool to_tiles);
