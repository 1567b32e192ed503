#include "overlap.h"

#include "cuda/second_stream.h"

bool mb_can_overlap(mb_call *call, int64_t kept)
{
    struct magma_queue second;
    return MB_TRY_CUDA(call, mb_cuda_second_queue, kept, &second);
}

void mb_overlap_begin(mb_call *call, int64_t kept, mb_overlap_work *work, const void *arguments)
{
    magma_queue_t queue = call->queue;
    struct magma_queue second;
    const size_t earlier = call->most_bytes;
    call->most_bytes = call->level.bytes;
    if (MB_TRY_CUDA(call, mb_cuda_second_queue, kept, &second) &&
        MB_TRY_CUDA(call, mb_cuda_fork, &second))
        call->queue = &second;
    {
        MB_SCOPE(call);
        work(call, arguments);
    }
    call->queue = queue;
    mb_scratch(call, (int64_t)(call->most_bytes - call->level.bytes), 1);
    call->most_bytes = earlier > call->most_bytes ? earlier : call->most_bytes;
}

void mb_overlap_end(mb_call *call)
{
#ifdef MAGMA_HAVE_CUDA
    mb_cuda_join(call);
#else
    (void)call;
#endif
}
