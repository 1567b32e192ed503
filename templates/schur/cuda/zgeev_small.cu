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

// With a constant number of threads, one thread has no code for waits and shared sums.
template <bool ALONE>
__global__ __launch_bounds__(MOST_THREADS, 2) void zgeev_whole_kernel(const mb_zgeev_args args,
                                                                      Layout layout, int threads)
{
    threads = ALONE ? 1 : threads;
    const int place = int(threadIdx.x) / threads, n = int(args.A.n),
              of_z = mb_zgeev_wants_vectors(&args) ? n : 0;
    const int64_t k = int64_t(blockIdx.x) * (blockDim.x / threads) + place;
    await_inputs();
    if (k >= args.A.stack.count)
        return;
    mb_zschur s = mb_zschur_member({args, {}, {}, nullptr, nullptr}, k);
    T *const shared = dynamic_shared<T>() + place * layout.size;
    s.H = {shared, n, n, layout.ld, s.args.A.stack};
    s.Z = {shared + layout.to_z, of_z, of_z, layout.ld, s.args.A.stack};
    s.summary = reinterpret_cast<mb_zgebal_summary *>(shared + layout.to_summary);
    s.integers = reinterpret_cast<int *>(s.summary + 1);
    mb_zgeev_whole(&s, !args.wants_form, {int(threadIdx.x) - place * threads, threads});
}

// A block takes a member that is spoiled, in its scratch memory.
__global__ __launch_bounds__(MOST_THREADS) void zgeev_again_kernel(const mb_zschur all)
{
    await_inputs();
    const mb_zschur s = mb_zschur_member(all, blockIdx.x);
    if (s.summary->is_spoiled[MB_GEEV_ROUNDS - 1])
        mb_zgeev_whole(&s, false, {int(threadIdx.x), MOST_THREADS});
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
    launch(threads == 1 ? zgeev_whole_kernel<true> : zgeev_whole_kernel<false>,
           {.blocks = unsigned(mb_ceildiv(members, in_block)),
            .threads = unsigned(in_block * threads),
            .shared_bytes = size_t(in_block * bytes),
            .most_shared_bytes = size_t(room)},
           call, *a, layout, threads);
    return true;
}

bool mb_zgeev_again_cuda(mb_call *call, const mb_zschur *s, bool may_wait)
{
    if (may_wait && !mb_is_captured(call->queue->stream))
        return false;
    launch(zgeev_again_kernel, {unsigned(s->H.stack.count), MOST_THREADS}, call, *s);
    return true;
}
