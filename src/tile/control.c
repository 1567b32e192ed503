/* Start, end and settings. */
#include "tile/context.h"
#include "tile/desc.h"
#include "tile/profile.h"
#include "tile/ranks.h"
#include "tile/runtime.h"
#include "tile/sequence.h"
#include "tile/workers.h"

int MORSE_Init(int ncpus, int ncudas)
{
    if (mb_tile.started)
        return mb_tile_report(__func__, MORSE_ERR_REINITIALIZED);
    const int status = mb_runtime_start(ncpus, ncudas);
    if (status)
        mb_tile = (mb_tile_context){0};
    else
        mb_tile.tile_size = mb_tile_default_size();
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
    mb_runtime_stop();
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
