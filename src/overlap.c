#include "overlap.h"

#include "cuda/second_stream.h"
#include "tuning.h"

bool mb_can_overlap(mb_call *call, int64_t order)
{
    struct magma_queue second;
    return !mb_on_host(call) && order >= mb_tuned(MB_OVERLAP_N, mb_call_arch(call)) &&
           MB_TRY_CUDA(call, mb_cuda_second_queue, mb_tuned(MB_OVERLAP_KEPT, mb_call_arch(call)),
                       &second);
}

int64_t mb_overlap_columns(const mb_call *call, int64_t column_bytes)
{
    enum { TILE = 128 };
    return mb_roundup(((int64_t)mb_tuned(MB_OVERLAP_KB, mb_call_arch(call)) << 10) / column_bytes,
                      TILE);
}

void mb_overlap_begin(mb_call *call, int64_t blocks, mb_overlap_work *work, const void *arguments)
{
    const int64_t kept = mb_max(blocks, mb_tuned(MB_OVERLAP_KEPT, mb_call_arch(call)));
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
