#include "queue.h"

magma_int_t mb_queue_on_stream(cudaStream_t stream, struct magma_queue *queue)
{
    const mb_choice *choice = mb_default();
    *queue = (struct magma_queue){.backend = choice->backend, .stream = stream};
    return choice->status ? choice->status : choice->backend->get_device(&queue->device);
}

magma_int_t mb_queue_open_default(struct magma_queue *queue)
{
    const magma_int_t status = mb_queue_on_stream(NULL, queue);
    return status ? status : queue->backend->queue_open(queue);
}

magma_int_t mb_queue_close(magma_queue_t queue, magma_int_t status)
{
    const magma_int_t closed = queue->backend->queue_close(queue);
    return status ? status : closed;
}
