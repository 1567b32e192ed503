#include "tile/desc.h"

#include <stdlib.h>

#include "index.h"
#include "tile/context.h"
#include "tile/ranks.h"
#include "tile/warm_up.h"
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

static int64_t tile_count(const mb_desc *d)
{
    return (int64_t)d->shown.mt * d->shown.nt;
}

/* How much of a dimension falls to place number `place` of `places`. */
static int64_t share(int64_t length, int64_t tile, int place, int places)
{
    const int64_t full = length / tile;
    return (full / places + (place < full % places)) * tile +
           (place == full % places ? length % tile : 0);
}

static bool part_fits(int tile, int whole, int start, int length)
{
    return tile > 0 && start >= 0 && length >= 0 && start % tile == 0 &&
           (int64_t)start + length <= whole;
}

/* `d` holds the caller's arguments. */
static int build(mb_desc **out, mb_desc d, int i, int j)
{
    MORSE_desc_t *s = &d.shown;
    if (s->dtyp < MorseRealFloat || s->dtyp > MorseComplexDouble ||
        !part_fits(s->mb, d.lm, i, s->m) || !part_fits(s->nb, d.ln, j, s->n) || d.p < 1 ||
        d.q < 1 || (int64_t)d.p * d.q > mb_ranks.size)
        return MORSE_ERR_ILLEGAL_VALUE;
    s->mt = (int)mb_ceildiv(s->m, s->mb);
    s->nt = (int)mb_ceildiv(s->n, s->nb);
    d.first_row = i / s->mb;
    d.first_col = j / s->nb;
    d.element_bytes = s->dtyp == MorseRealFloat ? 4 : s->dtyp == MorseComplexDouble ? 16 : 8;
    if (mb_ranks.rank < d.p * d.q) {
        d.local_m = share(d.lm, s->mb, mb_ranks.rank / d.q, d.p);
        d.local_n = share(d.ln, s->nb, mb_ranks.rank % d.q, d.q);
    }
    *out = malloc(sizeof d);
    if (!*out)
        return MORSE_ERR_OUT_OF_RESOURCES;
    d.handles = calloc((size_t)tile_count(&d) + 1, sizeof(starpu_data_handle_t));
    **out = d;
    return d.handles ? mb_desc_acquire_memory(*out) : MORSE_ERR_OUT_OF_RESOURCES;
}

static void discard(mb_desc *d)
{
    if (d) {
        mb_desc_release_memory(d);
        free(d->handles);
    }
    free(d);
}

static int create(MORSE_desc_t **out, mb_desc settings, int i, int j, bool legal)
{
    if (out)
        *out = NULL;
    if (!mb_tile.started)
        return MORSE_ERR_NOT_INITIALIZED;
    const MORSE_desc_t *s = &settings.shown;
    mb_desc *d = NULL;
    int status = out && legal ? build(&d, settings, i, j) : MORSE_ERR_ILLEGAL_VALUE;
    status = mb_ranks_agree(
        status, MB_SAME(s->dtyp, s->mb, s->nb, s->m, s->n, i, j, settings.p, settings.q));
    if (status || !d) {
        discard(d);
        return status;
    }
    d->first_tag = mb_ranks_tags(tile_count(d));
    d->next = descs;
    descs = d;
    *out = &d->shown;
    mb_warm_up(*out);
    return MORSE_SUCCESS;
}

int MORSE_Desc_Create(MORSE_desc_t **desc, void *mat, MORSE_enum dtyp, int mb, int nb, int bsiz,
                      int lm, int ln, int i, int j, int m, int n, int p, int q)
{
    const mb_desc settings = {{mat, mb, nb, m, n, .dtyp = dtyp}, lm, ln, .p = p, .q = q};
    return mb_tile_report(__func__, create(desc, settings, i, j, bsiz == (int64_t)mb * nb));
}

int mb_desc_create(MORSE_desc_t **out, MORSE_enum dtyp, int nb, int m, int n)
{
    /* The squarest grid sends the least. */
    int p = (int)sqrt(mb_ranks.size);
    while (mb_ranks.size % p)
        p--;
    const mb_desc settings = {
        {NULL, nb, nb, m, n, .dtyp = dtyp}, m, n, .p = p, .q = mb_ranks.size / p};
    return create(out, settings, 0, 0, true);
}

static void unregister(mb_desc *d)
{
    mb_workers_need();
    for (int64_t i = 0; i < tile_count(d); i++) {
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

int MORSE_Desc_Destroy(MORSE_desc_t **desc)
{
    mb_desc *d = desc ? mb_desc_find(*desc) : NULL;
    if (!d)
        return mb_tile_report(__func__, MORSE_ERR_ILLEGAL_VALUE);
    if (mb_tile.started)
        unregister(d);
    mb_desc **link = &descs;
    while (*link != d)
        link = &(*link)->next;
    *link = d->next;
    discard(d);
    *desc = NULL;
    return MORSE_SUCCESS;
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
