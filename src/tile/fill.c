/* Filling a descriptor from the caller's function. */
#include "index.h"
#include "tile/context.h"
#include "tile/desc.h"
#include "tile/ranks.h"
#include "tile/sequence.h"

static int fill_tiles(mb_desc *d, MORSE_fill_t fill, void *data)
{
    const MORSE_desc_t *s = &d->shown;
    const int64_t count = mb_desc_tile_count(d);
    int failed = 0;
#pragma omp parallel for schedule(dynamic) num_threads(mb_max(1, mb_tile.cpus))                    \
    reduction(|                                                                                    \
              : failed)
    for (int64_t i = 0; i < count; i++) {
        const mb_tile_id tile = {d, (int)(i % s->mt), (int)(i / s->mt)};
        const mb_tile_data t = mb_tile_data_of(tile);
        if (t.data && !failed)
            failed = fill(tile.row * s->mb, tile.col * s->nb, (int)t.rows, (int)t.cols, t.data,
                          (int)t.ld, data) != 0;
    }
    return failed ? MORSE_ERR_UNEXPECTED : MORSE_SUCCESS;
}

int MORSE_Desc_Fill(MORSE_desc_t *desc, MORSE_fill_t fill, void *data)
{
    mb_desc *d = mb_desc_find(desc);
    int status = mb_finish_tasks_on(d, fill, 0);
    if (!status)
        status = mb_ranks_agree(fill_tiles(d, fill, data), NULL, 0);
    return mb_tile_report(__func__, status);
}
