/* In a forked child, GNU OpenMP would wait for ever for threads that only the parent has. */
#pragma once

/* From now on, a thread that forks first ends its OpenMP threads. Both processes start new ones
 * when they need them. */
void mb_host_allow_forks(void);
