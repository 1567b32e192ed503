// The whole solver in one launch. A member takes one thread, some lanes of a warp, or a block.
// @precisions normal z -> s d c
#include "schur/zgeev_whole.h"

#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int MOST_THREADS = 256, LONG_STACK_PER_MULTIPROCESSOR = 32;

// A member's shared memory, in elements. Odd distances keep neighbouring threads on different
// banks.
struct Layout {
    int ld, to_z, to_summary, size;
};

Layout layout_of(const mb_zgeev_args *a)
{
    const int n = int(a->A.n), ld = n | 1,
              to_summary = ld * n * (mb_zgeev_wants_vectors(a) ? 2 : 1);
    const int64_t rest =
        mb_ceildiv(int64_t(sizeof(mb_zgebal_summary) + sizeof(int) * 3 * n), sizeof(T));
    return {ld, ld * n, to_summary, int(to_summary + rest) | 1};
}

// If the members have their scratch memory already, it takes those that are spoiled.
__global__ __launch_bounds__(MOST_THREADS, 2) void zgeev_whole_kernel(const mb_zschur all,
                                                                      Layout layout, int threads)
{
    const int place = int(threadIdx.x) / threads;
    const mb_threads own = {int(threadIdx.x) - place * threads, threads};
    const int64_t k = int64_t(blockIdx.x) * (blockDim.x / threads) + place, n = all.args.A.n;
    await_inputs();
    if (k >= all.args.A.stack.count)
        return;
    mb_zschur s = mb_zschur_member(all, k);
    if (!all.summary) {
        T *const shared = dynamic_shared<T>() + place * layout.size;
        s.H = {shared, n, n, layout.ld, s.args.A.stack};
        s.Z = s.H;
        s.Z.data += layout.to_z;
        s.Z.m = s.Z.n = mb_zgeev_wants_vectors(&s.args) ? n : 0;
        s.summary = reinterpret_cast<mb_zgebal_summary *>(shared + layout.to_summary);
        s.integers = reinterpret_cast<int *>(s.summary + 1);
    } else if (!s.summary->is_spoiled[MB_GEEV_ROUNDS - 1]) {
        return;
    }
    mb_zgeev_whole(&s, !all.summary && !s.args.wants_form, own);
}

} // namespace

bool mb_zgeev_small_cuda(mb_call *call, const mb_zgeev_args *a)
{
    const int arch = mb_call_arch(call);
    const int64_t n = a->A.n, members = a->A.stack.count,
                  room = device_of(call)->shared_bytes - 1024;
    if (n > mb_min(mb_tuned(MB_GEEV_SHARED_N, arch), MOST_THREADS))
        return false;
    const Layout layout = layout_of(a);
    const int64_t bytes = layout.size * int64_t(sizeof(T));
    if (bytes > room)
        return false;
    const bool is_long = mb_max(members, call->chunk_members) >=
                         LONG_STACK_PER_MULTIPROCESSOR * device_of(call)->multiprocessors;
    int threads = is_long && n <= mb_tuned(MB_GEEV_THREAD_N, arch) ? 1
                  : n <= WARP                                      ? power_of_two_from(n)
                                                                   : int(mb_roundup(n, WARP));
    while (WARP / threads * bytes > room)
        threads *= 2;
    const int in_block = max(1, WARP / threads);
    launch(zgeev_whole_kernel,
           {.blocks = unsigned(mb_ceildiv(members, in_block)),
            .threads = unsigned(in_block * threads),
            .shared_bytes = size_t(in_block * bytes),
            .most_shared_bytes = size_t(room)},
           call, mb_zschur{*a, {}, {}, nullptr, nullptr}, layout, threads);
    return true;
}

bool mb_zgeev_again_cuda(mb_call *call, const mb_zschur *s, bool may_wait)
{
    if (may_wait && !mb_is_captured(call->queue->stream))
        return false;
    launch(zgeev_whole_kernel, {unsigned(s->H.stack.count), MOST_THREADS}, call, *s, Layout{},
           MOST_THREADS);
    return true;
}
