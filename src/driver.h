/* A driver takes no queue, may have arrays on the host, and waits:
 *
 *     mb_driver driver;
 *     mb_call *call = mb_driver_begin(&driver);
 *     mb_zgeqrf(call, A, mb_zstaged_vector(&driver, tau, k, MB_OUT));
 *     return mb_report_info(__func__, mb_driver_end(&driver), info);
 *
 * It runs on the current device, and starts after whatever the caller has enqueued in blocking
 * streams. */
#pragma once

#include "call.h"

enum { MB_MOST_RESULTS = 8 };

typedef enum { MB_IN = 1, MB_OUT = 2, MB_IN_OUT = MB_IN | MB_OUT } mb_intent;

typedef struct {
    struct magma_queue queue;
    mb_call call;
    bool is_open;
    int result_count;
    mb_copy results[MB_MOST_RESULTS];
} mb_driver;

MAGMA_EXTERN mb_call *mb_driver_begin(mb_driver *driver);
/* Unless the call has failed, copies the staged results to the host. Then waits. */
MAGMA_EXTERN magma_int_t mb_driver_end(mb_driver *driver);

/* Pairs `count` columns of `width` bytes on the host with their twins on the device. An input goes
 * there now, and a result comes back at the end. common/zstaged.h has the forms for views. */
MAGMA_EXTERN void mb_stage(mb_driver *driver, void *host, int64_t host_pitch, void *device,
                           int64_t device_pitch, int64_t width, int64_t count, mb_intent intent);

/* Enqueues a copy, unless it is empty or the call has failed. */
MAGMA_EXTERN void mb_call_copy(mb_call *call, mb_copy copy);
MAGMA_EXTERN void mb_call_wait(mb_call *call);
