#include "vbatched.h"

#include "cuda/launch.cuh"
#include "driver.h"

namespace
{

constexpr int THREADS = 512;

__global__ __launch_bounds__(THREADS) void summarize_sizes_kernel(mb_size_rules rules,
                                                                  int64_t count,
                                                                  mb_size_summary *summary)
{
    __shared__ mb_size_summary shares[THREADS];
    const int thread = int(threadIdx.x);
    mb_size_summary own = {};
    await_inputs();
    for (int64_t k = thread; k < count; k += THREADS)
        mb_size_summary_add(&own, &rules, k);
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (thread >= half && thread < 2 * half)
            shares[thread] = own;
        __syncthreads();
        if (thread < half) {
            const mb_size_summary other = shares[thread + half];
            own.broken |= other.broken;
            for (int r = 0; r < 2; r++)
                own.largest[r] = mb_max(own.largest[r], other.largest[r]);
        }
    }
    if (thread == 0)
        *summary = own;
}

} // namespace

void mb_summarize_sizes_cuda(mb_call *call, const mb_size_rules *rules, int64_t count,
                             mb_size_summary *summary)
{
    MB_SCOPE(call);
    mb_size_summary *found = scratch<mb_size_summary>(call, 1);
    launch(summarize_sizes_kernel, {1, THREADS}, call, *rules, count, found);
    if (!mb_is_idle(call))
        mb_call_fetch(call, summary, found, sizeof *summary);
}
