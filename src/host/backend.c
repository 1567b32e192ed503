/* The host back end's runtime: one device, ordinary memory, and work that is done on return. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/openblas.h"
#include "queue.h"

enum { ALIGNMENT = 64 };

static int device_count(void)
{
    return 1;
}

static int device_arch(int device)
{
    (void)device;
    return 0;
}

static magma_int_t get_device(int *device)
{
    *device = 0;
    return MAGMA_SUCCESS;
}

static magma_int_t set_device(int device)
{
    (void)device;
    return MAGMA_SUCCESS;
}

static void describe(void)
{
    printf("%% host: %d OpenMP threads", omp_get_max_threads());
    if (openblas_get_num_threads && openblas_get_config)
        printf("; %d threads in %s", openblas_get_num_threads(), openblas_get_config());
    printf("\n");
}

static void do_nothing(void) {}

static magma_int_t has_no_streams(void)
{
    return MAGMA_SUCCESS;
}

static magma_int_t free_bytes(size_t *bytes)
{
    *bytes = (size_t)sysconf(_SC_AVPHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return MAGMA_SUCCESS;
}

static magma_int_t queue_open(magma_queue_t queue)
{
    *queue = (struct magma_queue){.backend = &mb_host_backend};
    return MAGMA_SUCCESS;
}

static magma_int_t queue_is_idle(magma_queue_t queue)
{
    (void)queue;
    return MAGMA_SUCCESS;
}

static magma_int_t allocate(void **ptr, size_t bytes, bool on_host)
{
    if (bytes <= PTRDIFF_MAX && posix_memalign(ptr, ALIGNMENT, bytes) == 0)
        return MAGMA_SUCCESS;
    return on_host ? MAGMA_ERR_HOST_ALLOC : MAGMA_ERR_DEVICE_ALLOC;
}

static magma_int_t release(void *ptr, bool on_host)
{
    (void)on_host;
    free(ptr);
    return MAGMA_SUCCESS;
}

static magma_int_t copy_runs(mb_copy copy, magma_queue_t queue)
{
    (void)queue;
    if (copy.src_pitch == copy.width && copy.dst_pitch == copy.width) {
        copy.width *= copy.count;
        copy.count = 1;
    }
    for (int64_t i = 0; i < copy.count; i++)
        memmove(copy.dst + i * copy.dst_pitch, copy.src + i * copy.src_pitch, (size_t)copy.width);
    return MAGMA_SUCCESS;
}

static magma_int_t fill(void *ptr, int value, size_t bytes, magma_queue_t queue)
{
    (void)queue;
    memset(ptr, value, bytes);
    return MAGMA_SUCCESS;
}

static bool is_capturing(magma_queue_t queue)
{
    (void)queue;
    return false;
}

/* glibc takes longer to align a block than a small solve takes, so that is done here. The block's
 * own address is kept before the memory. */
static magma_int_t scratch_allocate(magma_queue_t queue, size_t bytes, void **ptr)
{
    (void)queue;
    void *block = NULL;
    if (posix_memalign(&block, sizeof block, bytes + ALIGNMENT))
        return MAGMA_ERR_HOST_ALLOC;
    *ptr = (char *)block + (ALIGNMENT - (uintptr_t)block % ALIGNMENT);
    ((void **)*ptr)[-1] = block;
    return MAGMA_SUCCESS;
}

static void scratch_free(magma_queue_t queue, void *ptr)
{
    (void)queue;
    free(((void **)ptr)[-1]);
}

const mb_backend mb_host_backend = {
    .name = "host",
    .device_count = device_count,
    .device_arch = device_arch,
    .get_device = get_device,
    .set_device = set_device,
    .describe = describe,
    .trim = do_nothing,
    .free_bytes = free_bytes,
    .wait_for_blocking_streams = has_no_streams,
    .queue_open = queue_open,
    .queue_close = queue_is_idle,
    .queue_sync = queue_is_idle,
    .allocate = allocate,
    .release = release,
    .copy = copy_runs,
    .fill = fill,
    .scratch_allocate = scratch_allocate,
    .scratch_free = scratch_free,
    .is_capturing = is_capturing,
};
