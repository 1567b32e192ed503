/* Single tiles. */
#include <starpu_mpi.h>

#include "index.h"
#include "tile/context.h"
#include "tile/desc.h"
#include "tile/ranks.h"

bool mb_tile_exists(mb_tile_id tile)
{
    const mb_desc *d = tile.desc;
    return tile.col >= 0 && tile.col < d->shown.nt &&
           tile.row >= mb_rows_begin(d->part, d->shown.mt, tile.col) &&
           tile.row < mb_rows_end(d->part, d->shown.mt, tile.col);
}

int mb_tile_owner(mb_tile_id tile)
{
    const mb_desc *d = tile.desc;
    return (d->first_row + tile.row) % d->p * d->q + (d->first_col + tile.col) % d->q;
}

bool mb_tile_is_local(mb_tile_id tile)
{
    return mb_tile_owner(tile) == mb_ranks.rank;
}

mb_tile_data mb_tile_data_of(mb_tile_id tile)
{
    const mb_desc *d = tile.desc;
    const int64_t mb = d->shown.mb, nb = d->shown.nb;
    mb_tile_data whole = {NULL, mb_min(mb, d->shown.m - tile.row * mb),
                          mb_min(nb, d->shown.n - tile.col * nb), 0};
    whole.ld = whole.rows;
    if (!mb_tile_is_local(tile) || !mb_tile_exists(tile))
        return whole;
    if (d->part != MagmaFull) {
        const int64_t above = (tile.row - mb_rows_begin(d->part, d->shown.mt, tile.col)) / d->p;
        const int64_t at = d->column_starts[tile.col] + above * mb * whole.cols;
        whole.data = (char *)d->shown.mat + (size_t)at * d->element_bytes;
        return whole;
    }
    /* The tile's first element in this rank's share, and the part of that share in full tiles. */
    const int64_t i = (d->first_row + tile.row) / d->p * mb,
                  j = (d->first_col + tile.col) / d->q * nb;
    const int64_t full_m = d->local_m / mb * mb, full_n = d->local_n / nb * nb;
    whole.ld = i < full_m ? mb : d->local_m - full_m;
    int64_t at = 0;
    if (j == full_n)
        at = d->local_m * full_n + i * (d->local_n - full_n);
    else if (i == full_m)
        at = full_m * full_n + whole.ld * j;
    else
        at = full_m * j + i * nb;
    whole.data = (char *)d->shown.mat + (size_t)at * d->element_bytes;
    return whole;
}

static int64_t index_of(mb_tile_id tile)
{
    return tile.row + (int64_t)tile.col * tile.desc->shown.mt;
}

starpu_data_handle_t mb_tile_handle(mb_tile_id tile)
{
    starpu_data_handle_t *handle = &tile.desc->handles[index_of(tile)];
    if (*handle)
        return *handle;
    const mb_tile_data whole = mb_tile_data_of(tile);
    starpu_matrix_data_register(handle, whole.data ? STARPU_MAIN_RAM : -1, (uintptr_t)whole.data,
                                (uint32_t)whole.ld, (uint32_t)whole.rows, (uint32_t)whole.cols,
                                tile.desc->element_bytes);
    if (mb_ranks.size > 1)
        starpu_mpi_data_register_comm(*handle, tile.desc->first_tag + index_of(tile),
                                      mb_tile_owner(tile), mb_ranks.all);
    return *handle;
}

void mb_tile_drop_copies(mb_tile_id tile)
{
    starpu_data_handle_t handle = tile.desc->handles[index_of(tile)];
    if (handle && mb_ranks.size > 1)
        starpu_mpi_cache_flush(mb_ranks.all, handle);
}

void mb_tile_prefetch(mb_tile_id tile, int priority)
{
    if (mb_tile.gpus != 1 || !mb_tile_is_local(tile))
        return;
    const int worker = starpu_worker_get_by_type(STARPU_CUDA_WORKER, 0);
    starpu_data_prefetch_on_node_prio(mb_tile_handle(tile),
                                      starpu_worker_get_memory_node((unsigned)worker), 1, priority);
}

void mb_tile_retire(mb_tile_id tile)
{
    starpu_data_handle_t handle = tile.desc->handles[index_of(tile)];
    if (handle && mb_tile.gpus > 0 && mb_tile_is_local(tile))
        starpu_data_wont_use(handle);
}
