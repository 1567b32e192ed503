#include "driver.h"

mb_call *mb_driver_begin(mb_driver *driver)
{
    magma_int_t status = mb_queue_on_stream(NULL, &driver->queue);
    driver->queue.is_drivers = true;
    if (!status)
        status = driver->queue.backend->queue_open(&driver->queue);
    driver->is_open = !status;
    driver->result_count = 0;
    driver->call = mb_call_begin(&driver->queue, status);
    return &driver->call;
}

magma_int_t mb_driver_end(mb_driver *driver)
{
    mb_call *call = &driver->call;
    for (int i = 0; i < driver->result_count; i++)
        mb_call_copy(call, driver->results[i]);
    mb_call_wait(call);
    mb_call_end(call);
    if (driver->is_open)
        mb_note(call, driver->queue.backend->queue_close(&driver->queue));
    return call->status;
}

void mb_stage(mb_driver *driver, void *host, int64_t host_pitch, void *device, int64_t device_pitch,
              int64_t width, int64_t count, mb_intent intent)
{
    if (intent & MB_IN)
        mb_call_copy(&driver->call, (mb_copy){.src = host,
                                              .src_pitch = host_pitch,
                                              .src_on_host = true,
                                              .dst = device,
                                              .dst_pitch = device_pitch,
                                              .width = width,
                                              .count = count});
    if (!(intent & MB_OUT))
        return;
    if (driver->result_count == MB_MOST_RESULTS)
        mb_note(&driver->call, MAGMA_ERR_UNKNOWN);
    else
        driver->results[driver->result_count++] = (mb_copy){.src = device,
                                                            .src_pitch = device_pitch,
                                                            .dst = host,
                                                            .dst_pitch = host_pitch,
                                                            .dst_on_host = true,
                                                            .width = width,
                                                            .count = count};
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
