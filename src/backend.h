/* The two back ends: what each provides to the runtime, and which is the default. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "magma_types.h"

/* `count` runs of `width` bytes. A pitch is the distance in bytes from one run to the next. */
typedef struct {
    const char *src;
    char *dst;
    int64_t src_pitch, dst_pitch, width, count;
    bool src_on_host, dst_on_host;
} mb_copy;

typedef struct {
    const char *name;
    int (*device_count)(void);
    int (*device_arch)(int device);
    magma_int_t (*get_device)(int *device);
    magma_int_t (*set_device)(int device);
    void (*describe)(void);
    void (*trim)(void);
    magma_int_t (*free_bytes)(size_t *bytes);
    /* Of the current device. It leaves captures valid. */
    magma_int_t (*wait_for_blocking_streams)(void);

    magma_int_t (*queue_open)(magma_queue_t queue);
    magma_int_t (*queue_close)(magma_queue_t queue);
    magma_int_t (*queue_sync)(magma_queue_t queue);

    /* Memory of the device, or host memory that it copies from fastest. */
    magma_int_t (*allocate)(void **ptr, size_t bytes, bool on_host);
    magma_int_t (*release)(void *ptr, bool on_host);
    magma_int_t (*copy)(mb_copy copy, magma_queue_t queue);
    magma_int_t (*fill)(void *ptr, int value, size_t bytes, magma_queue_t queue);

    /* Memory for the work that is enqueued between the two calls. Neither waits. */
    magma_int_t (*scratch_allocate)(magma_queue_t queue, size_t bytes, void **ptr);
    void (*scratch_free)(magma_queue_t queue, void *ptr);
    bool (*is_capturing)(magma_queue_t queue);
} mb_backend;

MAGMA_EXTERN const mb_backend mb_host_backend;
#ifdef MAGMA_HAVE_CUDA
MAGMA_EXTERN const mb_backend mb_cuda_backend;
#endif

typedef struct {
    const mb_backend *backend; /* never NULL, but of no use unless status is 0 */
    magma_int_t status;
    const char *reason; /* why it is not the GPU, or NULL */
} mb_choice;

/* The default back end, chosen at the first call. */
MAGMA_EXTERN const mb_choice *mb_default(void);
