/* StarPU takes the memory for another rank's tile when the task that reads it is submitted, or when
 * the tile arrives, if that is sooner. So tasks are submitted in rounds, and no rank starts a round
 * while any has tasks left from MB_OPEN_ROUNDS before. */
#pragma once

enum { MB_OPEN_ROUNDS = 3 };

/* Counts a task of this rank, and returns what its end must be told with. Any thread may tell. */
int mb_pace_task_begins(void);
void mb_pace_task_ends(int round);

/* Every rank must call this at the same point. */
void mb_pace_next_round(void);
