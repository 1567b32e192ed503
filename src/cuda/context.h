/* CUDA's contexts. The runtime looks up the driver's functions for them, so the library is not
 * linked with the driver. */
#pragma once

#include "cuda/device.h"
#include "queue.h"

/* The queue's device as its stream sees it: in a green context, with only that context's
 * multiprocessors. Kernels whose blocks wait for each other must be sized by this. The queue keeps
 * the answer. One from mb_queue_on_stream is told of the whole device, so it cannot run them. */
MAGMA_EXTERN const mb_device *mb_cuda_queue_device(magma_queue_t queue);
/* Finds that answer, for a queue that is being opened. */
MAGMA_EXTERN void mb_cuda_survey_stream(magma_queue_t queue);

/* Whether this thread has asked the same before, and so the kernel is loaded. It may forget. */
MAGMA_EXTERN bool mb_cuda_has_launched(const void *kernel, int device);

/* The current context. After cudaDeviceReset, the same handle has another id. */
typedef struct {
    void *handle;
    unsigned long long id;
} mb_context;

MAGMA_EXTERN mb_context mb_cuda_context(void);

/* The driver's function as it was in that version of CUDA, or NULL if the driver is older. */
MAGMA_EXTERN void *mb_cuda_driver_function(const char *name, int version);
