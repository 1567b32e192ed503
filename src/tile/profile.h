/* How long each kernel took on this rank, and how many tasks are left. */
#pragma once

#include <starpu.h>
#include <stdbool.h>

/* Makes StarPU time the tasks that are submitted from now on. */
void mb_profile_enable(void);
/* For a task's callback. */
void mb_profile_add(const char *kernel, const struct starpu_task *task);
/* How many tasks were timed on CPU or on GPU workers. */
int64_t mb_profile_tasks(bool on_gpu);
/* Prints nothing if no task was timed. */
void mb_profile_print(void);
void mb_profile_clear(void);

/* 1 for a task submitted, -1 for one finished. */
void mb_progress_count(int change);
/* If `shown`, shows on stderr the share of tasks that are done, until all are. Starts a new count.
 */
void mb_progress_follow(bool shown);
