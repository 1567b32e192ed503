#include "tile/profile.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "tile/ranks.h"

enum { MOST_ROWS = 64 };

typedef struct {
    const char *kernel;
    bool on_gpu;
    int64_t tasks;
    double seconds, flops;
} row;

static row rows[MOST_ROWS];
static int row_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int64_t submitted, unfinished;

void mb_profile_enable(void)
{
    if (!starpu_profiling_status_get())
        starpu_profiling_status_set(STARPU_PROFILING_ENABLE);
}

void mb_profile_add(const char *kernel, const struct starpu_task *task)
{
    struct starpu_profiling_task_info *info = task->profiling_info;
    if (!info)
        return;
    const bool on_gpu = starpu_worker_get_type(info->workerid) == STARPU_CUDA_WORKER;
    pthread_mutex_lock(&lock);
    int i = 0;
    while (i < row_count && (rows[i].kernel != kernel || rows[i].on_gpu != on_gpu))
        i++;
    if (i == row_count && i < MOST_ROWS)
        rows[row_count++] = (row){kernel, .on_gpu = on_gpu};
    if (i < row_count) {
        rows[i].tasks++;
        rows[i].seconds +=
            1e-6 * starpu_timing_timespec_delay_us(&info->start_time, &info->end_time);
        rows[i].flops += task->flops;
    }
    pthread_mutex_unlock(&lock);
}

int64_t mb_profile_tasks(bool on_gpu)
{
    int64_t tasks = 0;
    for (int i = 0; i < row_count; i++)
        tasks += rows[i].on_gpu == on_gpu ? rows[i].tasks : 0;
    return tasks;
}

void mb_profile_print(void)
{
    if (row_count > 0)
        printf("%% rank  kernel     worker     tasks    total ms     mean ms     Gflop/s\n");
    for (const row *r = rows; r < rows + row_count; r++)
        printf("%% %4d  %-10s %-6s %9lld %11.3f %11.3f %11.1f\n", mb_ranks.rank, r->kernel,
               r->on_gpu ? "cuda" : "cpu", (long long)r->tasks, 1e3 * r->seconds,
               1e3 * r->seconds / (double)r->tasks,
               r->seconds > 0 ? 1e-9 * r->flops / r->seconds : 0);
}

void mb_profile_clear(void)
{
    row_count = 0;
}

void mb_progress_count(int change)
{
    submitted += change > 0;
    unfinished += change;
}

void mb_progress_follow(bool shown)
{
    const int64_t total = atomic_exchange(&submitted, 0);
    for (int last = -1; shown && total > 0 && last < 100;) {
        const int percent = (int)(100 * (total - unfinished) / total);
        if (percent == last)
            usleep(1000);
        else
            fprintf(stderr, "\r%% progress: %3d%% of %lld tasks%s", percent, (long long)total,
                    percent < 100 ? "" : "\n");
        last = percent;
    }
}
