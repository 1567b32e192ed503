/* The core of the layers for LAPACK and ScaLAPACK is a hidden copy of the library, which they load
 * at the first call that they want to take. It exports this table, and those of
 * drivers/zlapack_drivers.h. */
#pragma once

#include "driver.h"

/* One call of a driver. */
typedef struct {
    mb_driver_attempt driver;
    int schedule, chunk; /* the caller's, in OpenMP */
} mb_attempt;

typedef struct {
    /* Chooses the back end, which starts CUDA. It comes before all the others. */
    mb_choice (*start)(void);
    bool (*is_on_gpu)(void);
    /* False in our own code and its threads, and in the child of a process that had the GPU. */
    bool (*may_solve)(void);
    /* Of the thread's current device. */
    int (*arch)(void);
    /* Makes the GPU of this number current, counting round and round. Tells if it has the room. */
    bool (*choose_device)(int number, double bytes);
    void (*begin)(mb_attempt *attempt);
    void (*end)(const mb_attempt *attempt);
} mb_core;

MAGMA_EXTERN const mb_core mb_lapack_core;
