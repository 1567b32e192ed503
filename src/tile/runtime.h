/* Starting and stopping StarPU, with the workers that suit this rank's share of the machine. */
#pragma once

/* Returns the same status on every rank. The workers are then asleep. */
int mb_runtime_start(int cpus, int gpus);
void mb_runtime_stop(void);
