/* The order of the tasks that update a triangle of tiles from a series of panels.
 *
 * The triangle is cut into blocks, and a block takes every panel before the next block starts. CPU
 * workers get one block, so that all tiles advance together and end together. A GPU gets small
 * blocks, so that it starts after a few transfers, or if memory is short the largest that fit. */
#pragma once

#include "tile/desc.h"

typedef struct {
    magma_uplo_t uplo;
    mb_desc *C;
    int panels;
    int terms;           /* tasks per panel and tile */
    int64_t panel_bytes; /* of one panel, for all terms */
    /* Submits one term of one panel for one tile. */
    void (*update)(const void *job, mb_tile_id tile, int panel, int term, int priority);
    /* The tile that a term reads for row i of C. */
    mb_tile_id (*factor)(const void *job, int i, int panel, int term);
    const void *job;
} mb_triangle;

void mb_triangle_submit(const mb_triangle *triangle);
