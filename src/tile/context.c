#include "tile/context.h"

#include "index.h"
#include "magma/report.h"
#include "tile/ranks.h"

/* A GPU needs large tiles to be full. Between ranks, smaller ones even out the shares of a
 * triangle: on a 2 x 2 grid, t rows of tiles give one rank up to 2 / t more than the mean. */
enum { GPU_TILE = 2048, CPU_TILE = 512, DISTRIBUTED_CPU_TILE = 384, SMALLEST_TILE = 128 };

mb_tile_context mb_tile;

int mb_tile_report(const char *routine, int status)
{
    return (int)mb_report(routine, status);
}

int mb_tile_default_size(void)
{
    if (!mb_tile.gpu_bytes)
        return mb_ranks.size > 1 ? DISTRIBUTED_CPU_TILE : CPU_TILE;
    /* Streaming needs room for a dozen tiles of any type. */
    int size = GPU_TILE;
    while (size > SMALLEST_TILE &&
           12 * sizeof(magmaDoubleComplex) * size * size > (size_t)mb_tile.gpu_bytes)
        size /= 2;
    return size;
}

int mb_tile_size_for(int n)
{
    if (mb_tile.tile_size_set || mb_tile.gpu_bytes)
        return mb_tile.tile_size;
    /* The triangle should have two tiles for each worker. */
    const double rows = ceil(2 * sqrt((double)mb_ranks_min(mb_tile.cpus) * mb_ranks.size));
    const int64_t size = mb_roundup(mb_ceildiv(n, (int64_t)rows), 32);
    return (int)mb_min(mb_tile.tile_size, mb_max(size, SMALLEST_TILE));
}
