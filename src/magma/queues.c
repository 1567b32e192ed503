#include <stdlib.h>
#include <time.h>

#include "host/fork.h"
#include "magma/report.h"
#include "queue.h"

static magma_int_t open_queue(struct magma_queue settings, magma_queue_t *out)
{
    *out = malloc(sizeof **out);
    if (!*out)
        return MAGMA_ERR_HOST_ALLOC;
    **out = settings;
    const magma_int_t status = settings.backend->queue_open(*out);
    if (status) {
        free(*out);
        *out = NULL;
    }
    return status;
}

/* `out` is argument number `out_position` of the caller. */
static magma_int_t open_default_queue(magma_device_t device, struct magma_queue settings,
                                      magma_queue_t *out, magma_int_t out_position)
{
    if (!out)
        return -out_position;
    *out = NULL;
    const mb_choice *choice = mb_default();
    if (choice->status)
        return choice->status;
    if (device < 0 || device >= choice->backend->device_count())
        return -1;
    settings.backend = choice->backend;
    settings.device = (int)device;
    return open_queue(settings, out);
}

void magma_queue_create_internal(magma_device_t device, magma_queue_t *out, const char *func,
                                 const char *file, int line)
{
    const struct magma_queue settings = {.owns_stream = true};
    mb_report_at("magma_queue_create", open_default_queue(device, settings, out, 2), func, file,
                 line);
}

void magma_queue_create_from_cuda_internal(magma_device_t device, cudaStream_t stream,
                                           cublasHandle_t cublas, cusparseHandle_t cusparse,
                                           magma_queue_t *out, const char *func, const char *file,
                                           int line)
{
    (void)cusparse;
    const struct magma_queue settings = {.stream = stream, .cublas = cublas};
    mb_report_at("magma_queue_create_from_cuda", open_default_queue(device, settings, out, 5), func,
                 file, line);
}

magma_int_t magma_queue_create_host(magma_queue_t *out)
{
    mb_host_allow_forks();
    const struct magma_queue settings = {.backend = &mb_host_backend};
    return mb_report(__func__, out ? open_queue(settings, out) : -1);
}

void magma_queue_destroy_internal(magma_queue_t queue, const char *func, const char *file, int line)
{
    if (queue)
        mb_report_at("magma_queue_destroy", queue->backend->queue_close(queue), func, file, line);
    free(queue);
}

void magma_queue_sync_internal(magma_queue_t queue, const char *func, const char *file, int line)
{
    struct magma_queue fallback;
    magma_int_t status = mb_queue_or_default(&queue, &fallback);
    if (!status)
        status = queue->backend->queue_sync(queue);
    mb_report_at("magma_queue_sync", status, func, file, line);
}

magma_int_t magma_queue_trim(magma_queue_t queue)
{
    if (!queue || queue->backend->is_capturing(queue))
        return mb_report(__func__, queue ? MAGMA_ERR_CUDASTREAM : -1);
    if (queue->scratch)
        queue->backend->scratch_free(queue, queue->scratch);
    queue->scratch = NULL;
    queue->scratch_bytes = queue->scratch_peak = 0;
    const magma_int_t status = queue->backend->queue_sync(queue);
    queue->backend->trim();
    return mb_report(__func__, status);
}

magma_int_t magma_queue_get_device(magma_queue_t queue)
{
    return queue ? queue->device : mb_report(__func__, -1);
}

cudaStream_t magma_queue_get_cuda_stream(magma_queue_t queue)
{
    return queue ? queue->stream : NULL;
}

cublasHandle_t magma_queue_get_cublas_handle(magma_queue_t queue)
{
    return queue ? queue->cublas : NULL;
}

real_Double_t magma_wtime(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

real_Double_t magma_sync_wtime(magma_queue_t queue)
{
    magma_queue_sync(queue);
    return magma_wtime();
}
