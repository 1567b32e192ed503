/* Idle StarPU workers spin, so they are awake only while there are tasks. For as long as they are,
 * OpenBLAS has one thread. */
#pragma once

#include <stdbool.h>

/* Puts new workers to sleep, and wakes them for good before StarPU stops. */
void mb_workers_begin(void);
void mb_workers_end(void);

/* Whether there may be unfinished tasks. */
void mb_workers_set_busy(bool busy);
bool mb_workers_are_busy(void);
/* Whether the user holds those tasks back. */
void mb_workers_set_paused(bool paused);

/* Around anything that waits for the workers, who then run even if paused. Calls nest. */
void mb_workers_need(void);
void mb_workers_release(void);
