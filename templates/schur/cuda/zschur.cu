// Balancing, and the steps that treat each column on its own.
// @precisions normal z -> s d c
#include "schur/zschur_columns.h"

#include "driver.h"

namespace
{

constexpr int MOST_THREADS = 1024, COLUMN_THREADS = 64, SHARING_THREADS = 256;

// A block takes a member.
__global__ __launch_bounds__(MOST_THREADS) void zgebal_kernel(const mb_zschur all, bool scales)
{
    await_inputs();
    const mb_zschur s = mb_zschur_member(all, blockIdx.x);
    mb_zgebal_find(&s, scales, mb_block_threads());
}

// A thread or a warp takes a column. blockIdx.y is the member.
__global__ __launch_bounds__(SHARING_THREADS) void zschur_columns_kernel(const mb_zschur all,
                                                                         const mb_zschur_step step,
                                                                         int threads)
{
    const int j = int(grid_thread() / threads);
    await_inputs();
    if (j >= all.H.n)
        return;
    const mb_zschur s = mb_zschur_member(all, blockIdx.y);
    const mb_zmatrix sums = step.sums.data ? mb_zmatrix_alone(step.sums, blockIdx.y) : step.sums;
    if (mb_zschur_take_step(&s, &step, sums, j, {int(threadIdx.x) % threads, threads}))
        atomicOr(s.summary->is_spoiled + step.round, 1);
}

} // namespace

void mb_zgebal_cuda(mb_call *call, const mb_zschur *s, bool scales)
{
    launch(zgebal_kernel,
           {unsigned(s->H.stack.count), unsigned(mb_min(mb_roundup(s->H.n, WARP), MOST_THREADS))},
           call, *s, scales);
}

void mb_zschur_columns_cuda(mb_call *call, const mb_zschur *s, const mb_zschur_step *step)
{
    const bool shares = mb_zschur_shares_columns(step);
    const int threads = shares ? WARP : 1, block = shares ? SHARING_THREADS : COLUMN_THREADS;
    launch(zschur_columns_kernel,
           {dim3(unsigned(mb_ceildiv(s->H.n * threads, block)), unsigned(s->H.stack.count)),
            unsigned(block)},
           call, *s, *step, threads);
}

bool mb_zschur_may_hold_cuda(mb_call *call, bool may_wait, const int *flag)
{
    int holds = 1;
    if (may_wait && !mb_is_captured(call->queue->stream))
        mb_call_fetch(call, &holds, flag, sizeof holds);
    return holds;
}
