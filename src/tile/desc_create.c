/* Creating and destroying descriptors. */
#include <stdlib.h>

#include "index.h"
#include "options.h"
#include "tile/context.h"
#include "tile/desc.h"
#include "tile/ranks.h"
#include "tile/warm_up.h"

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

/* Gives a triangle its column_starts. */
static bool place_columns(mb_desc *d)
{
    const MORSE_desc_t *s = &d->shown;
    int64_t *starts = d->column_starts = calloc((size_t)s->nt + 1, sizeof *starts);
    for (int col = 0; starts && col < s->nt; col++) {
        const int64_t top = mb_rows_begin(d->part, s->mt, col) * s->mb,
                      bottom = mb_min(mb_rows_end(d->part, s->mt, col) * s->mb, s->m);
        const int place = mb_ranks.rank / d->q;
        const int64_t rows = share(bottom, s->mb, place, d->p) - share(top, s->mb, place, d->p),
                      cols = mb_min(s->nb, s->n - (int64_t)col * s->nb);
        const bool is_mine = place < d->p && col % d->q == mb_ranks.rank % d->q;
        starts[col + 1] = starts[col] + (is_mine ? rows * cols : 0);
    }
    return starts;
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
    d.handles = calloc((size_t)mb_desc_tile_count(&d) + 1, sizeof(starpu_data_handle_t));
    **out = d;
    return d.handles && (d.part == MagmaFull || place_columns(*out)) ? mb_desc_acquire_memory(*out)
                                                                     : MORSE_ERR_OUT_OF_RESOURCES;
}

static void discard(mb_desc *d)
{
    if (d) {
        mb_desc_release_memory(d);
        free(d->handles);
        free(d->column_starts);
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
    status = mb_ranks_agree(status, MB_SAME(s->dtyp, s->mb, s->nb, s->m, s->n, i, j, settings.p,
                                            settings.q, settings.part));
    if (status || !d) {
        discard(d);
        return status;
    }
    mb_desc_add(d);
    *out = &d->shown;
    mb_warm_up(*out);
    return MORSE_SUCCESS;
}

int MORSE_Desc_Create(MORSE_desc_t **desc, void *mat, MORSE_enum dtyp, int mb, int nb, int bsiz,
                      int lm, int ln, int i, int j, int m, int n, int p, int q)
{
    const mb_desc settings = {
        {mat, mb, nb, m, n, .dtyp = dtyp}, lm, ln, .p = p, .q = q, .part = MagmaFull};
    return mb_tile_report(__func__, create(desc, settings, i, j, bsiz == (int64_t)mb * nb));
}

int MORSE_Desc_Create_Triangle(MORSE_desc_t **desc, MORSE_enum dtyp, MORSE_enum uplo, int nb, int n,
                               int p, int q)
{
    const mb_desc settings = {
        {NULL, nb, nb, n, n, .dtyp = dtyp}, n, n, .p = p, .q = q, .part = uplo};
    return mb_tile_report(__func__, create(desc, settings, 0, 0, mb_is_triangle(uplo)));
}

int mb_desc_create(MORSE_desc_t **out, MORSE_enum dtyp, magma_uplo_t part, int nb, int m, int n)
{
    /* The squarest grid sends the least. */
    int p = (int)sqrt(mb_ranks.size);
    while (mb_ranks.size % p)
        p--;
    const mb_desc settings = {
        {NULL, nb, nb, m, n, .dtyp = dtyp}, m, n, .p = p, .q = mb_ranks.size / p, .part = part};
    return create(out, settings, 0, 0, true);
}

int MORSE_Desc_Destroy(MORSE_desc_t **desc)
{
    mb_desc *d = desc ? mb_desc_find(*desc) : NULL;
    if (!d)
        return mb_tile_report(__func__, MORSE_ERR_ILLEGAL_VALUE);
    mb_desc_remove(d);
    discard(d);
    *desc = NULL;
    return MORSE_SUCCESS;
}
