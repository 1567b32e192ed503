#include "magma/batched.h"

#include "check.h"

magma_int_t mb_wait_before(magma_queue_t queue, magma_int_t status)
{
    if (status || queue->backend->is_capturing(queue))
        return status;
    return queue->backend->wait_for_blocking_streams();
}

magma_int_t mb_wait_after(magma_queue_t queue, magma_int_t status)
{
    if (mb_is_bad_argument(status) || queue->backend->is_capturing(queue))
        return status;
    const magma_int_t waited = queue->backend->queue_sync(queue);
    return status ? status : waited;
}
