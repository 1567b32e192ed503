/* The order of the tasks that update a triangle of tiles from a series of panels.
 *
 * The triangle is cut into blocks, and a block takes every panel before the next block starts. CPU
 * workers get one block, so that all tiles advance together and end together. A GPU gets blocks
 * that fit in its memory, and that are small at first, so that it starts after a few transfers. */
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
    /* Told of a panel that no later task reads. */
    void (*done_with)(const void *job, int panel);
    const void *job;
} mb_triangle;

void mb_triangle_submit(const mb_triangle *triangle);
