/* Start, end and settings. */
#include "tile/context.h"

#include "index.h"
#include "magma/report.h"
#include "tile/desc.h"
#include "tile/profile.h"
#include "tile/ranks.h"
#include "tile/sequence.h"
#include "tile/workers.h"

/* A GPU needs large tiles to be full. Between ranks, smaller ones even out the shares of a
 * triangle: on a 2 x 2 grid, t rows of tiles give one rank up to 2 / t more than the mean. */
enum { GPU_TILE = 2048, CPU_TILE = 512, DISTRIBUTED_CPU_TILE = 384, SMALLEST_TILE = 128 };

mb_tile_context mb_tile;

int mb_tile_report(const char *routine, int status)
{
    return (int)mb_report(routine, status);
}

static int default_tile_size(void)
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

int MORSE_Init(int ncpus, int ncudas)
{
    if (mb_tile.started)
        return mb_tile_report(__func__, MORSE_ERR_REINITIALIZED);
    const int status = mb_workers_start(ncpus, ncudas);
    if (status)
        mb_tile = (mb_tile_context){0};
    else
        mb_tile.tile_size = default_tile_size();
    mb_tile.started = !status;
    return mb_tile_report(__func__, status);
}

int MORSE_Finalize(void)
{
    if (!mb_tile.started)
        return mb_tile_report(__func__, MORSE_ERR_NOT_INITIALIZED);
    mb_finish_tasks();
    mb_desc_unregister_all();
    mb_profile_print();
    mb_profile_clear();
    mb_workers_stop();
    mb_tile = (mb_tile_context){0};
    return MORSE_SUCCESS;
}

static int check(const char *routine, bool legal)
{
    if (!mb_tile.started)
        return mb_tile_report(routine, MORSE_ERR_NOT_INITIALIZED);
    return mb_tile_report(routine, legal ? MORSE_SUCCESS : MORSE_ERR_ILLEGAL_VALUE);
}

static int pause_workers(const char *routine, bool paused)
{
    const int status = check(routine, true);
    if (!status)
        mb_workers_set_paused(paused);
    return status;
}

int MORSE_Pause(void)
{
    return pause_workers(__func__, true);
}

int MORSE_Resume(void)
{
    return pause_workers(__func__, false);
}

static int give(const char *routine, int *out, int value)
{
    const int status = check(routine, out);
    if (!status && out)
        *out = value;
    return status;
}

int MORSE_My_Mpi_Rank(void)
{
    const int status = check(__func__, true);
    return status ? status : mb_ranks.rank;
}

int MORSE_Comm_rank(int *rank)
{
    return give(__func__, rank, mb_ranks.rank);
}

int MORSE_Comm_size(int *size)
{
    return give(__func__, size, mb_ranks.size);
}

static int set_option(const char *routine, MORSE_enum option, bool on)
{
    const int status = check(routine, option == MORSE_PROFILING_MODE || option == MORSE_PROGRESS);
    if (!status)
        *(option == MORSE_PROGRESS ? &mb_tile.progress : &mb_tile.profiling) = on;
    return status;
}

int MORSE_Enable(MORSE_enum option)
{
    return set_option(__func__, option, true);
}

int MORSE_Disable(MORSE_enum option)
{
    return set_option(__func__, option, false);
}

int MORSE_Set(MORSE_enum parameter, int value)
{
    const int status = check(__func__, parameter == MORSE_TILE_SIZE && value > 0);
    if (!status) {
        mb_tile.tile_size = value;
        mb_tile.tile_size_set = true;
    }
    return status;
}

int MORSE_Get(MORSE_enum parameter, int *value)
{
    return give(__func__, parameter == MORSE_TILE_SIZE ? value : NULL, mb_tile.tile_size);
}
