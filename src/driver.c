#include "driver.h"

#include <stdlib.h>
#include <string.h>

#include "host/fork.h"

/* A copy takes rectangles, so a triangle is cut into strips of this many columns. */
enum { STRIP = 128 };

static _Thread_local mb_driver_attempt *watcher;

void mb_driver_watch(mb_driver_attempt *attempt)
{
    watcher = attempt;
}

static mb_call *open_queue(mb_driver *driver, magma_int_t status)
{
    driver->queue.is_drivers = true;
    if (!status)
        status = driver->queue.backend->queue_open(&driver->queue);
    driver->is_open = !status;
    driver->device_info = NULL;
    driver->info = driver->result_count = 0;
    driver->call = mb_call_begin(&driver->queue, status);
    return &driver->call;
}

static void close_queue(mb_driver *driver)
{
    mb_call_end(&driver->call);
    if (driver->is_open)
        mb_note(&driver->call, driver->queue.backend->queue_close(&driver->queue));
}

static mb_call *open_on_host(mb_driver *driver)
{
    /* They may be copying into the caller's arrays. */
    const magma_int_t status = driver->queue.backend->wait_for_blocking_streams();
    mb_host_allow_forks();
    driver->queue.backend = &mb_host_backend;
    return open_queue(driver, status);
}

mb_call *mb_driver_begin(mb_driver *driver)
{
    driver->may_use_host = false;
    return open_queue(driver, mb_queue_on_stream(NULL, &driver->queue));
}

mb_call *mb_driver_begin_by_size(mb_driver *driver, mb_knob largest_order, double work)
{
    if (watcher)
        return mb_driver_begin(driver);
    const magma_int_t status = mb_queue_on_stream(NULL, &driver->queue);
    const mb_backend *backend = driver->queue.backend;
    driver->may_use_host = true;
    if (!status &&
        work <= pow(mb_tuned(largest_order, backend->device_arch(driver->queue.device)), 3))
        return open_on_host(driver);
    return open_queue(driver, status);
}

bool mb_driver_retries_on_host(mb_driver *driver)
{
    if (driver->call.status != MAGMA_ERR_DEVICE_ALLOC || !driver->may_use_host ||
        mb_on_host(&driver->call))
        return false;
    close_queue(driver);
    open_on_host(driver);
    return true;
}

static mb_array block_of(mb_array A, int64_t i, int64_t j, int64_t m, int64_t n)
{
    A.data += (i + j * A.ld) * A.size;
    A.m = m;
    A.n = n;
    return A;
}

/* Between the top left corners, with the sizes of `host`. */
static void copy_block(mb_call *call, mb_array host, mb_array twin, mb_intent direction)
{
    const mb_array from = direction == MB_IN ? host : twin, to = direction == MB_IN ? twin : host;
    mb_call_copy(call, (mb_copy){.src = from.data,
                                 .src_pitch = from.ld * host.size,
                                 .src_on_host = direction == MB_IN,
                                 .dst = to.data,
                                 .dst_pitch = to.ld * host.size,
                                 .dst_on_host = direction == MB_OUT,
                                 .width = host.m * host.size,
                                 .count = host.n});
}

/* The strip from column j on, with or without its block on the diagonal. */
static void copy_strip(mb_call *call, mb_array host, mb_array twin, int64_t j, bool with_diagonal,
                       mb_intent direction)
{
    const int64_t cols = mb_min(STRIP, host.n - j), left_out = with_diagonal ? 0 : cols;
    const int64_t top = host.uplo == MagmaLower ? j + left_out : 0;
    const int64_t rows = (host.uplo == MagmaLower ? host.m - j : j + cols) - left_out;
    copy_block(call, block_of(host, top, j, rows, cols), block_of(twin, top, j, rows, cols),
               direction);
}

static void send(mb_call *call, mb_array host, mb_array twin)
{
    if (host.uplo == MagmaFull)
        copy_block(call, host, twin, MB_IN);
    else
        for (int64_t j = 0; j < host.n && !call->status; j += STRIP)
            copy_strip(call, host, twin, j, true, MB_IN);
}

/* The other triangle must not be written, so the blocks on the diagonal pass through `square`. */
static void fetch_triangle(mb_call *call, mb_array host, mb_array twin, char *square)
{
    for (int64_t j = 0; j < host.n && !call->status; j += STRIP) {
        const int64_t cols = mb_min(STRIP, host.n - j);
        const mb_array from = {.data = square, .m = cols, .n = cols, .ld = cols, .size = host.size};
        copy_block(call, from, block_of(twin, j, j, cols, cols), MB_OUT);
        mb_call_wait(call);
        copy_strip(call, host, twin, j, false, MB_OUT);
        for (int64_t k = 0; k < cols && !call->status; k++) {
            const int64_t top = mb_rows_begin(host.uplo, cols, k),
                          rows = mb_rows_end(host.uplo, cols, k) - top;
            memcpy(block_of(host, j + top, j + k, rows, 1).data,
                   block_of(from, top, k, rows, 1).data, (size_t)(rows * host.size));
        }
    }
}

static void fetch_results(mb_driver *driver)
{
    mb_call *call = &driver->call;
    void *square = malloc(sizeof(magmaDoubleComplex) * STRIP * STRIP);
    if (!square) {
        mb_note(call, MAGMA_ERR_HOST_ALLOC);
        return;
    }
    if (watcher)
        watcher->has_written = true;
    for (int i = 0; i < driver->result_count; i++)
        if (driver->results[i].host.uplo == MagmaFull)
            copy_block(call, driver->results[i].host, driver->results[i].twin, MB_OUT);
        else
            fetch_triangle(call, driver->results[i].host, driver->results[i].twin, square);
    free(square);
}

magma_int_t mb_driver_end(mb_driver *driver)
{
    mb_call *call = &driver->call;
    if (watcher)
        watcher->scratch_bytes = call->most_bytes;
    if (driver->result_count > 0 && (!watcher || mb_driver_succeeds(driver)))
        fetch_results(driver);
    mb_driver_succeeds(driver);
    close_queue(driver);
    return call->status ? call->status : driver->info;
}

magma_int_t *mb_driver_info(mb_driver *driver)
{
    return driver->device_info = mb_staged_integers(driver, &driver->info, 1, 0);
}

static mb_array integers_at(magma_int_t *data, int64_t count)
{
    return (mb_array){.data = (char *)data,
                      .m = count,
                      .n = 1,
                      .ld = count,
                      .size = sizeof *data,
                      .uplo = MagmaFull};
}

bool mb_driver_succeeds(mb_driver *driver)
{
    if (driver->call.is_planning)
        return !driver->call.status;
    if (driver->device_info)
        copy_block(&driver->call, integers_at(&driver->info, 1),
                   integers_at(driver->device_info, 1), MB_OUT);
    driver->device_info = NULL;
    mb_call_wait(&driver->call);
    return !driver->call.status && !driver->info;
}

mb_array mb_stage(mb_driver *driver, mb_array host, mb_intent intent)
{
    mb_call *call = &driver->call;
    if (mb_on_host(call) && !(intent & MB_APART) && !watcher)
        return host;
    mb_array twin = host;
    /* Padding would multiply the size of a matrix with few rows. */
    twin.ld = host.m < STRIP ? mb_max(1, host.m) : mb_scratch_aligned(host.m);
    twin.data = mb_scratch(call, host.n > INT64_MAX / twin.ld ? INT64_MAX : twin.ld * host.n,
                           (size_t)host.size);
    if (intent & MB_IN)
        send(call, host, twin);
    if (intent & MB_OUT)
        mb_stage_result(driver, twin, host);
    return twin;
}

magma_int_t *mb_staged_integers(mb_driver *driver, magma_int_t *host, int64_t count,
                                mb_intent intent)
{
    return (magma_int_t *)mb_stage(driver, integers_at(host, count), intent).data;
}

void mb_stage_result(mb_driver *driver, mb_array twin, mb_array host)
{
    if (twin.data == host.data)
        return;
    if (driver->result_count == MB_MOST_RESULTS) {
        mb_note(&driver->call, MAGMA_ERR_UNKNOWN);
        return;
    }
    driver->results[driver->result_count].twin = twin;
    driver->results[driver->result_count++].host = host;
}

void mb_call_copy(mb_call *call, mb_copy copy)
{
    if (!call->status && copy.width > 0 && copy.count > 0)
        call->status = call->queue->backend->copy(copy, call->queue);
}

void mb_call_wait(mb_call *call)
{
    if (!call->status)
        call->status = call->queue->backend->queue_sync(call->queue);
}

void mb_call_fetch(mb_call *call, void *host, const void *device, int64_t bytes)
{
    mb_call_copy(call, (mb_copy){.src = device,
                                 .dst = host,
                                 .src_pitch = bytes,
                                 .dst_pitch = bytes,
                                 .width = bytes,
                                 .count = 1,
                                 .dst_on_host = true});
    mb_call_wait(call);
}
