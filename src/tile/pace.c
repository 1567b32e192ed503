#include "tile/pace.h"

#include <pthread.h>

#include "tile/ranks.h"
#include "tile/workers.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t round_ended = PTHREAD_COND_INITIALIZER;
static int64_t unfinished[MB_OPEN_ROUNDS];
static int current;

int mb_pace_task_begins(void)
{
    pthread_mutex_lock(&lock);
    unfinished[current]++;
    pthread_mutex_unlock(&lock);
    return current;
}

void mb_pace_task_ends(int round)
{
    pthread_mutex_lock(&lock);
    if (--unfinished[round] == 0)
        pthread_cond_signal(&round_ended);
    pthread_mutex_unlock(&lock);
}

void mb_pace_next_round(void)
{
    current = (current + 1) % MB_OPEN_ROUNDS;
    mb_workers_need();
    pthread_mutex_lock(&lock);
    while (unfinished[current] > 0)
        pthread_cond_wait(&round_ended, &lock);
    pthread_mutex_unlock(&lock);
    mb_workers_release();
    mb_ranks_min(0);
}
