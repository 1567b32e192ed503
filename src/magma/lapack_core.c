#include "magma/lapack_core.h"

#include <omp.h>
#include <pthread.h>

#include "magma_auxiliary.h"

/* Our host code calls LAPACK, which may call the layer's names, also from OpenMP's threads. Those
 * inherit no thread-local variable, but they do inherit the schedule for schedule(runtime), which
 * we never use. So this chunk size marks all our threads, and none of the program's. */
enum { OUR_CHUNK = 0x6d61676d };

static bool is_on_host, is_forked;

static void note_fork(void)
{
    is_forked = true;
}

/* A call that a driver refuses is passed on, and its LAPACK says what is wrong. */
static void keep_quiet(const char *name, magma_int_t neg_info)
{
    (void)name, (void)neg_info;
}

static void start_once(void)
{
    pthread_atfork(NULL, NULL, note_fork);
    magma_set_xerbla(keep_quiet);
    is_on_host = !is_forked && mb_default()->backend == &mb_host_backend;
}

static bool is_orphan(void)
{
    return is_forked && !is_on_host;
}

static mb_choice start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
    return is_orphan() ? (mb_choice){&mb_host_backend, MAGMA_ERR_NOT_SUPPORTED, "the parent has it"}
                       : *mb_default();
}

static bool is_on_gpu(void)
{
    return !is_on_host;
}

static bool may_solve(void)
{
    omp_sched_t schedule = omp_sched_auto;
    int chunk = 0;
    omp_get_schedule(&schedule, &chunk);
    return chunk != OUR_CHUNK && !is_orphan();
}

static int arch(void)
{
    return (int)magma_getdevice_arch();
}

static bool choose_device(int number, double bytes)
{
    const mb_backend *backend = mb_default()->backend;
    size_t room = 0;
    return is_on_host || (!backend->set_device(number % backend->device_count()) &&
                          !backend->free_bytes(&room) && bytes <= (double)room);
}

static void begin(mb_attempt *attempt)
{
    omp_sched_t schedule = omp_sched_auto;
    *attempt = (mb_attempt){0};
    omp_get_schedule(&schedule, &attempt->chunk);
    attempt->schedule = (int)schedule;
    omp_set_schedule(omp_sched_dynamic, OUR_CHUNK);
    mb_driver_watch(&attempt->driver);
}

static void end(const mb_attempt *attempt)
{
    mb_driver_watch(NULL);
    /* The schedule `auto` would leave the chunk size as it is. */
    omp_set_schedule(omp_sched_dynamic, attempt->chunk);
    omp_set_schedule((omp_sched_t)attempt->schedule, attempt->chunk);
    if (attempt->driver.scratch_bytes > (size_t)mb_tuned(MB_LAPACK_KEEP_MB, arch()) << 20)
        magma_trim();
}

const mb_core mb_lapack_core = {
    .start = start,
    .is_on_gpu = is_on_gpu,
    .may_solve = may_solve,
    .arch = arch,
    .choose_device = choose_device,
    .begin = begin,
    .end = end,
};
