#include "tile/nest.h"

#include <limits.h>

#include "index.h"
#include "tile/context.h"
#include "tile/pace.h"
#include "tile/ranks.h"
#include "tile/task.h"

/* A tile that passes through a GPU takes STREAMED_PANELS products on each visit. */
enum { LONGEST_WINDOW = 256, STREAMED_PANELS = 4 };

/* Rows and columns of tiles. */
typedef struct {
    int height, width;
    enum { WHOLE, RESIDENT, STREAMED } kind;
} block_shape;

typedef struct {
    int top, bottom, left, right;
} block;

/* Some of this rank's tiles in one block. */
typedef struct {
    mb_tile_id tiles[LONGEST_WINDOW];
    int count;
} window;

static bool is_paced(const mb_nest *t)
{
    return mb_ranks.size > 1 && !t->never_waits;
}

static double tile_bytes(mb_tiling t)
{
    const mb_tile_data first = mb_tile_data_of((mb_tile_id){t.desc, 0, 0});
    return (double)(first.rows * first.cols) * (double)t.desc->element_bytes;
}

/* Of all the tiles that this rank's tasks touch, if it has so many rows and columns of results. */
static double resident_bytes(const mb_nest *t, double rows, double cols)
{
    const double left = tile_bytes(t->left), right = tile_bytes(t->right),
                 panels = mb_tiling_cols(t->left);
    const double result = tile_bytes(t->result) * rows * (t->is_triangle ? (cols + 1) / 2 : cols);
    if (t->is_solve)
        return result + (t->is_triangle ? 0 : right * cols * panels / 2);
    return result + panels * (t->is_triangle
                                  ? t->terms * left * fmin(mb_tiling_rows(t->result), rows + cols)
                                  : left * rows + right * cols);
}

static block_shape choose_shape(const mb_nest *t)
{
    const mb_desc *C = t->result.desc;
    const int rows = mb_tiling_rows(t->result), cols = mb_tiling_cols(t->result),
              p = t->result.transposed ? C->q : C->p, q = t->result.transposed ? C->p : C->q;
    const block_shape whole = {rows, cols, WHOLE};
    if (!mb_tile.gpu_bytes)
        return whole;
    const double room = (double)mb_tile.gpu_bytes;
    /* Row by row, work grows faster than the transfers that it needs. Three tiles at a time keep
     * the GPU's pipeline full, and leave little to copy back at the end. */
    if (resident_bytes(t, (double)mb_ceildiv(rows, p), (double)mb_ceildiv(cols, q)) < room)
        return is_paced(t) ? whole : (block_shape){p, 3 * q, RESIDENT};
    /* The largest square that leaves room for one term's factors and half of the next's. */
    const double tile = tile_bytes(t->result), factors = tile_bytes(t->left) + tile_bytes(t->right);
    int side = 1;
    while ((side + 1) * (tile * (side + 1) + 1.5 * factors) <= room && side < mb_max(rows, cols))
        side++;
    return (block_shape){side * p, side * q, STREAMED};
}

static int row_end(const mb_nest *t, block b, int i)
{
    return t->is_triangle ? (int)mb_min(b.right, i + 1) : b.right;
}

/* StarPU fetches the tiles of every task that is ready. So that those of later blocks do not crowd
 * out the ones in use, each tile waits for a tile of the block before it to be finished. */
static void follow(const mb_nest *t, block b, window *previous)
{
    window next = {.count = 0};
    for (int i = b.top, count = 0; i < b.bottom; i++)
        for (int j = b.left; j < row_end(t, b, i); j++) {
            const mb_tile_id tile = mb_tiling_at(t->result, i, j);
            if (!mb_tile_is_local(tile))
                continue;
            if (previous->count > 0)
                mb_task_order(previous->tiles[mb_min(count++, previous->count - 1)], tile);
            next.count = (int)mb_min(next.count + 1, LONGEST_WINDOW);
            next.tiles[next.count - 1] = tile;
        }
    if (next.count > 0)
        *previous = next;
}

/* Priorities fall by 2 from step to step. In a solve, all else waits for the next panel. So its
 * last update and its own tasks go before the rest of the step that precedes it. */
static int urgency(const mb_nest *t, int j, int panel)
{
    return !t->is_solve ? 0 : j == panel ? 3 : j == panel + 1;
}

static void submit_step(const mb_nest *t, block b, int panel, int term, MORSE_option_t options)
{
    for (int i = b.top; i < b.bottom; i++)
        for (int j = (int)mb_max(b.left, t->is_solve ? panel : 0); j < row_end(t, b, i); j++) {
            mb_nest_place at = {i, j, panel, term, options};
            at.options.priority += urgency(t, j, panel);
            t->update(t, at);
            if (panel == (t->is_solve ? j : mb_tiling_cols(t->left) - 1) && term == t->terms - 1)
                mb_tile_retire(mb_tiling_at(t->result, i, j));
        }
}

/* StarPU learns of a task's tiles only when the task before it ends, which leaves the bus idle. */
static void prefetch(const mb_nest *t, block b, int panel, int priority)
{
    for (int i = b.top; i < b.bottom; i++)
        for (int term = 0; term < t->terms; term++)
            mb_tile_prefetch(mb_tiling_at(term ? t->right : t->left, i, panel), priority);
}

static void drop_panel(mb_tiling factor, int panel)
{
    for (int i = 0; i < mb_tiling_rows(factor); i++)
        mb_tile_drop_copies(mb_tiling_at(factor, i, panel));
}

/* The panels from `first` up to `end`. */
static void submit_panels(const mb_nest *t, block_shape shape, int first, int end,
                          MORSE_option_t *options)
{
    const int rows = mb_tiling_rows(t->result), cols = mb_tiling_cols(t->result),
              finished = t->is_solve ? first : 0;
    window previous = {.count = 0};
    for (block b = {.top = t->is_triangle ? finished : 0}; b.top < rows; b.top = b.bottom) {
        b.bottom = (int)mb_min((int64_t)b.top + shape.height, rows);
        const int width = t->is_triangle ? b.bottom : cols;
        for (b.left = finished; b.left < width; b.left = b.right) {
            b.right = (int)mb_min((int64_t)b.left + shape.width, width);
            if (shape.kind == STREAMED)
                follow(t, b, &previous);
            for (int panel = first; panel < (t->is_solve ? mb_min(end, b.right) : end); panel++) {
                if (shape.kind == RESIDENT && b.left == 0 && !t->is_solve)
                    prefetch(t, b, panel, options->priority);
                for (int term = 0; term < t->terms; term++) {
                    submit_step(t, b, panel, term, *options);
                    options->priority = (int)mb_max(options->priority - 2, INT_MIN / 2);
                }
                if (b.bottom == rows && b.right == cols) {
                    drop_panel(t->left, panel);
                    drop_panel(t->right, panel);
                }
            }
        }
    }
}

void mb_nest_submit(const mb_nest *t, MORSE_option_t options)
{
    if (mb_desc_tile_count(t->result.desc) == 0)
        return;
    const block_shape shape = choose_shape(t);
    const int panels = mb_tiling_cols(t->left);
    const int together = !is_paced(t) ? panels : shape.kind == STREAMED ? STREAMED_PANELS : 1;
    for (int first = 0, end = 0; first < panels; first = end) {
        end = (int)mb_min((int64_t)first + together, panels);
        if (first > 0)
            mb_pace_next_round();
        submit_panels(t, shape, first, end, &options);
    }
}
