#include "tile/workers.h"

#include <starpu.h>

#include "host/openblas.h"

static struct {
    bool busy, paused, asleep;
    int needs;
    int caller_threads; /* OpenBLAS's, or 0 while the caller has them */
} state;

static void apply(void)
{
    const bool working = state.needs > 0 || state.busy;
    if (working && !state.caller_threads && openblas_get_num_threads) {
        state.caller_threads = openblas_get_num_threads();
        openblas_set_num_threads(1);
    } else if (!working && state.caller_threads) {
        openblas_set_num_threads(state.caller_threads);
        state.caller_threads = 0;
    }
    const bool asleep = state.needs == 0 && (state.paused || !state.busy);
    if (asleep != state.asleep)
        (asleep ? starpu_pause : starpu_resume)();
    state.asleep = asleep;
}

void mb_workers_begin(void)
{
    state = (__typeof__(state)){.busy = false};
    apply();
}

void mb_workers_end(void)
{
    mb_workers_set_busy(false);
    starpu_resume();
}

void mb_workers_set_busy(bool busy)
{
    state.busy = busy;
    apply();
}

bool mb_workers_are_busy(void)
{
    return state.busy;
}

void mb_workers_set_paused(bool paused)
{
    state.paused = paused;
    apply();
}

void mb_workers_need(void)
{
    state.needs++;
    apply();
}

void mb_workers_release(void)
{
    state.needs--;
    apply();
}
