#include "tile/triangle.h"

#include <limits.h>

#include "index.h"
#include "tile/context.h"
#include "tile/task.h"

enum { LONGEST_WINDOW = 256 };

/* Rows and columns of tiles, as for a lower triangle. */
typedef struct {
    int height, width;
    enum { ON_CPUS, RESIDENT, STREAMED } kind;
} block_shape;

typedef struct {
    int top, bottom, left, right;
} block;

/* Some of this rank's tiles in one block. */
typedef struct {
    mb_tile_id tiles[LONGEST_WINDOW];
    int count;
} window;

static block_shape choose_shape(const mb_triangle *t)
{
    const mb_desc *C = t->C;
    const int order = C->shown.mt;
    if (!mb_tile.gpu_bytes)
        return (block_shape){order, order, ON_CPUS};
    const double room = (double)mb_tile.gpu_bytes;
    const double rows = (double)mb_ceildiv(order, C->p), cols = (double)mb_ceildiv(order, C->q);
    const double tile = (double)C->shown.mb * C->shown.nb * (double)C->element_bytes;
    const double factors = (double)t->panel_bytes / order; /* for one row of tiles */
    /* Row by row, work grows faster than the transfers that it needs. Three tiles at a time keep
     * the GPU's pipeline full, and leave little to copy back at the end. */
    if (tile * rows * (cols + 1) / 2 + factors * fmin(order, rows + cols) * t->panels < room)
        return (block_shape){C->p, 3 * C->q, RESIDENT};
    /* The largest square that leaves room for one term's factors and half of the next's. */
    int side = 1;
    while ((side + 1) * (tile * (side + 1) + 3 * factors / t->terms) <= room && side < order)
        side++;
    return (block_shape){side * C->p, side * C->q, STREAMED};
}

static mb_tile_id tile_at(const mb_triangle *t, int i, int j)
{
    return t->uplo == MagmaLower ? (mb_tile_id){t->C, i, j} : (mb_tile_id){t->C, j, i};
}

/* StarPU fetches the tiles of every task that is ready. So that those of later blocks do not crowd
 * out the ones in use, each tile waits for a tile of the block before it to be finished. */
static void follow(const mb_triangle *t, block b, window *previous)
{
    window next = {.count = 0};
    for (int i = b.top, count = 0; i < b.bottom; i++)
        for (int j = b.left; j < b.right && j <= i; j++) {
            const mb_tile_id tile = tile_at(t, i, j);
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

static void submit_step(const mb_triangle *t, block b, int panel, int term, int priority)
{
    for (int i = b.top; i < b.bottom; i++)
        for (int j = b.left; j < b.right && j <= i; j++) {
            t->update(t->job, tile_at(t, i, j), panel, term, priority);
            if (panel == t->panels - 1 && term == t->terms - 1)
                mb_tile_retire(tile_at(t, i, j));
        }
}

/* StarPU learns of a task's tiles only when the task before it ends, which leaves the bus idle. */
static void prefetch(const mb_triangle *t, block b, int panel, int priority)
{
    for (int i = b.top; i < b.bottom; i++)
        for (int term = 0; term < t->terms; term++)
            mb_tile_prefetch(t->factor(t->job, i, panel, term), priority);
}

static void drop_panel(const mb_triangle *t, int panel)
{
    for (int i = 0; i < t->C->shown.mt; i++)
        for (int term = 0; term < t->terms; term++)
            mb_tile_drop_copies(t->factor(t->job, i, panel, term));
}

void mb_triangle_submit(const mb_triangle *t)
{
    const int order = t->C->shown.mt;
    if (order == 0)
        return;
    const block_shape shape = choose_shape(t);
    window previous = {.count = 0};
    int priority = 0;
    for (block b = {0}; b.top < order; b.top = b.bottom) {
        b.bottom = (int)mb_min((int64_t)b.top + shape.height, order);
        for (b.left = 0; b.left < b.bottom; b.left = b.right) {
            b.right = (int)mb_min((int64_t)b.left + shape.width, b.bottom);
            if (shape.kind == STREAMED)
                follow(t, b, &previous);
            for (int panel = 0; panel < t->panels; panel++) {
                if (shape.kind == RESIDENT && b.left == 0)
                    prefetch(t, b, panel, priority);
                for (int term = 0; term<t->terms; term++, priority -= priority> INT_MIN / 2)
                    submit_step(t, b, panel, term, priority);
                if (b.right == order)
                    drop_panel(t, panel);
            }
        }
    }
}
