/* The order of the tasks that update a result's tiles from a series of panels: tile (i, j) takes
 * left(i, panel) and right(j, panel).
 *
 * The result is cut into blocks, and a block takes every panel before the next block starts. CPU
 * workers get one block, so that all tiles advance together and end together. A GPU gets small
 * blocks, so that it starts after a few transfers, or if memory is short the largest that fit.
 * Several ranks do all that for a few panels at a time, and then drop their copies of them. */
#pragma once

#include "tile/desc.h"
#include "tile/operation.h"

/* A descriptor's tiles as a loop numbers them. */
typedef struct {
    mb_desc *desc;
    bool transposed;
    bool i_backward, j_backward;
} mb_tiling;

static inline int mb_tiling_rows(mb_tiling t)
{
    return t.transposed ? t.desc->shown.nt : t.desc->shown.mt;
}

static inline int mb_tiling_cols(mb_tiling t)
{
    return t.transposed ? t.desc->shown.mt : t.desc->shown.nt;
}

static inline mb_tile_id mb_tiling_at(mb_tiling t, int i, int j)
{
    i = t.i_backward ? mb_tiling_rows(t) - 1 - i : i;
    j = t.j_backward ? mb_tiling_cols(t) - 1 - j : j;
    return t.transposed ? (mb_tile_id){t.desc, j, i} : (mb_tile_id){t.desc, i, j};
}

typedef struct {
    int i, j, panel, term;
    MORSE_option_t options;
} mb_nest_place;

typedef struct mb_nest {
    mb_operation op;
    mb_tiling result, left, right;
    bool is_triangle; /* only tiles with j <= i are updated */
    bool is_solve;    /* `left` is the result, whose column j ends with panel j */
    int terms;        /* tasks per panel and tile */
    bool never_waits; /* for earlier panels, so a rank may hold copies of all */
    void (*update)(const struct mb_nest *nest, mb_nest_place at);
} mb_nest;

void mb_nest_submit(const mb_nest *nest, MORSE_option_t options);
