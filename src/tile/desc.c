/* The descriptors that exist, and where their tiles are between calls. */
#include "tile/desc.h"

#include "tile/context.h"
#include "tile/ranks.h"
#include "tile/workers.h"

static mb_desc *descs;

#define FOR_EACH_TILE(tile, d)                                                                     \
    for (mb_tile_id(tile) = {d, 0, 0}; (tile).col < (d)->shown.nt; (tile).col++)                   \
        for ((tile).row = 0; (tile).row < (d)->shown.mt; (tile).row++)

mb_desc *mb_desc_find(const MORSE_desc_t *shown)
{
    mb_desc *d = descs;
    while (d && &d->shown != shown)
        d = d->next;
    return d;
}

void mb_desc_add(mb_desc *d)
{
    d->first_tag = mb_ranks_tags(mb_desc_tile_count(d) + 1);
    d->next = descs;
    descs = d;
}

static void unregister(mb_desc *d)
{
    mb_workers_need();
    for (int64_t i = 0; i < mb_desc_tile_count(d); i++) {
        if (d->handles[i])
            starpu_data_unregister(d->handles[i]);
        d->handles[i] = NULL;
    }
    mb_workers_release();
}

void mb_desc_unregister_all(void)
{
    for (mb_desc *d = descs; d; d = d->next)
        unregister(d);
}

void mb_desc_remove(mb_desc *d)
{
    if (mb_tile.started)
        unregister(d);
    mb_desc **link = &descs;
    while (*link != d)
        link = &(*link)->next;
    *link = d->next;
}

/* Taking a tile for writing waits for its readers too, and makes the GPUs' copies invalid. */
static void bring_home(mb_desc *d)
{
    mb_workers_need();
    FOR_EACH_TILE(tile, d)
    {
        starpu_data_handle_t handle = d->handles[tile.row + (int64_t)tile.col * d->shown.mt];
        if (handle && mb_tile_is_local(tile) && starpu_data_acquire(handle, STARPU_RW) == 0)
            starpu_data_release(handle);
    }
    mb_workers_release();
}

static void flush(mb_desc *d)
{
    FOR_EACH_TILE(tile, d)
    {
        mb_tile_drop_copies(tile);
        mb_tile_retire(tile);
    }
}

void mb_desc_settle_all(void)
{
    for (mb_desc *d = descs; d; d = d->next)
        if (d->in_use)
            flush(d);
    for (mb_desc *d = descs; d; d = d->next) {
        if (d->in_use)
            bring_home(d);
        d->in_use = false;
    }
}

static int apply_if_in_use(const char *routine, const MORSE_desc_t *desc, void (*action)(mb_desc *))
{
    mb_desc *d = mb_desc_find(desc);
    if (!mb_tile.started || !d)
        return mb_tile_report(routine, mb_tile.started ? MORSE_ERR_ILLEGAL_VALUE
                                                       : MORSE_ERR_NOT_INITIALIZED);
    if (d->in_use)
        action(d);
    return MORSE_SUCCESS;
}

int MORSE_Desc_Getoncpu(MORSE_desc_t *desc)
{
    return apply_if_in_use(__func__, desc, bring_home);
}

int MORSE_Desc_Flush(MORSE_desc_t *desc, MORSE_sequence_t *sequence)
{
    (void)sequence;
    return apply_if_in_use(__func__, desc, flush);
}
