/* A driver takes no queue, may have arrays on the host, and waits:
 *
 *     mb_driver driver;
 *     mb_call *call = mb_driver_begin(&driver);
 *     mb_zgeqrf(call, A, mb_zstaged_vector(&driver, tau, k, MB_OUT), NULL);
 *     return mb_report_info(__func__, mb_driver_end(&driver), info);
 *
 * It runs on the current device, and starts after whatever the caller has enqueued in blocking
 * streams. */
#pragma once

#include "call.h"
#include "tuning.h"

enum { MB_MOST_RESULTS = 8 };

/* On the host back end an array is its own twin, unless it is to be kept MB_APART. */
typedef enum { MB_IN = 1, MB_OUT = 2, MB_IN_OUT = MB_IN | MB_OUT, MB_APART = 4 } mb_intent;

/* A matrix, or with a triangle for `uplo` that part of a square one, of elements of `size` bytes.
 */
typedef struct {
    char *data;
    int64_t m, n, ld, size;
    magma_uplo_t uplo;
} mb_array;

typedef struct {
    struct magma_queue queue;
    mb_call call;
    bool is_open, may_use_host;
    magma_int_t *device_info, info;
    int result_count;
    struct {
        mb_array twin, host;
    } results[MB_MOST_RESULTS];
} mb_driver;

MAGMA_EXTERN mb_call *mb_driver_begin(mb_driver *driver);
/* For a driver whose arrays are all on the host. It stays there if its `work`, which is n^3 for a
 * real matrix of order n, is at most that of the knob's order. */
MAGMA_EXTERN mb_call *mb_driver_begin_by_size(mb_driver *driver, mb_knob largest_order,
                                              double work);
/* Such a driver repeats its steps, the staging included, while this is true. That is once, if the
 * device has run out of memory: the host's arrays are still unchanged, and the call is now new and
 * on the host. For other drivers it is false. */
MAGMA_EXTERN bool mb_driver_retries_on_host(mb_driver *driver);
/* Unless the call has failed, copies the staged results to the host. Then waits. Returns the call's
 * error, or else its info. */
MAGMA_EXTERN magma_int_t mb_driver_end(mb_driver *driver);

/* For a caller that has another solver to fall back on. */
typedef struct {
    /* If not, the inputs on the host are as they were. */
    bool has_written;
    size_t scratch_bytes;
} mb_driver_attempt;

/* Until it is called with NULL, this thread's drivers stay on the default back end, whatever their
 * size or its memory, and fill in `attempt`. They work on copies on either back end, and store no
 * result unless their info is 0. */
MAGMA_EXTERN void mb_driver_watch(mb_driver_attempt *attempt);

/* Where a step is to put its info, on the device. */
MAGMA_EXTERN magma_int_t *mb_driver_info(mb_driver *driver);
/* Waits for the step that was given that place, and tells whether it has left 0 and all is well.
 * A plan assumes that it has. */
MAGMA_EXTERN bool mb_driver_succeeds(mb_driver *driver);

/* Returns the twin of a host array on the device. An input goes there now, and a result comes back
 * at the end. common/zstaged.h has the forms for views. */
MAGMA_EXTERN mb_array mb_stage(mb_driver *driver, mb_array host, mb_intent intent);
MAGMA_EXTERN magma_int_t *mb_staged_integers(mb_driver *driver, magma_int_t *host, int64_t count,
                                             mb_intent intent);
/* Makes a device array a result, of which the host gets as much as `host` describes. */
MAGMA_EXTERN void mb_stage_result(mb_driver *driver, mb_array twin, mb_array host);

/* Enqueues a copy, unless it is empty or the call has failed. */
MAGMA_EXTERN void mb_call_copy(mb_call *call, mb_copy copy);
MAGMA_EXTERN void mb_call_wait(mb_call *call);
/* Copies bytes from the queue's memory to the host, and waits. */
MAGMA_EXTERN void mb_call_fetch(mb_call *call, void *host, const void *device, int64_t bytes);
