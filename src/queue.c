#include "queue.h"

magma_int_t mb_queue_on_stream(cudaStream_t stream, struct magma_queue *queue)
{
    const mb_choice *choice = mb_default();
    *queue = (struct magma_queue){.backend = choice->backend, .stream = stream};
    return choice->status ? choice->status : choice->backend->get_device(&queue->device);
}
