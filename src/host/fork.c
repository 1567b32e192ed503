#include "host/fork.h"

#include <omp.h>
#include <pthread.h>

static void end_threads(void)
{
    omp_pause_resource_all(omp_pause_soft);
}

static void watch_forks(void)
{
    pthread_atfork(end_threads, NULL, NULL);
}

void mb_host_allow_forks(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
}
