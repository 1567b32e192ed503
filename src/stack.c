#include "stack.h"

#include "cuda/pointers.h"
#include "tuning.h"

/* Below the first, starting threads costs more than it saves. From the second on, OpenBLAS's
 * threads serve one member well, and several callers would only wait for each other. */
enum { LEAST_SHARED_ELEMENTS = 1 << 12, LARGE_MEMBER = 1 << 17 };

static void run_chunk(mb_call *call, mb_chunk_work *work, const void *arguments, mb_chunk chunk)
{
    MB_SCOPE(call);
    if (!call->status)
        work(call, arguments, chunk);
}

/* A thread has a call of its own, for its scratch memory. */
static void share_among_threads(mb_call *call, int64_t count, int64_t bytes, mb_chunk_work *work,
                                const void *arguments)
{
    magma_int_t refusal = MAGMA_SUCCESS;
#pragma omp parallel
    {
        struct magma_queue queue = {.backend = &mb_host_backend};
        mb_call own = mb_call_begin(&queue, MAGMA_SUCCESS);
        if (bytes > 0) {
            mb_scratch_reserve(&own, bytes, 1);
            if (own.status) {
#pragma omp atomic write
                refusal = own.status;
            }
#pragma omp barrier
            mb_note(&own, refusal);
        }
#pragma omp for schedule(guided) nowait
        for (int64_t k = 0; k < count; k++)
            run_chunk(&own, work, arguments, (mb_chunk){.first = k, .count = 1, .on_host = true});
        const magma_int_t status = mb_call_end(&own);
#pragma omp critical(mb_in_chunks)
        mb_note(call, status);
    }
}

/* Chunks of two could leave one member alone, which would take other kernels and get other bits. */
static int64_t largest_chunk(const mb_call *call, mb_member_cost cost)
{
    if (mb_on_host(call) || cost.fills_the_card)
        return 1;
    if (cost.in_one_launch)
        return INT32_MAX;
    const int arch = mb_call_arch(call);
    const int64_t fitting =
        ((int64_t)mb_tuned(MB_STACK_MB, arch) << 20) / mb_max(1, cost.scratch_bytes);
    const int64_t most = mb_min(fitting, mb_min(mb_tuned(MB_STACK_CHUNK, arch), MB_MOST_MEMBERS));
    return most > 2 ? most : 1;
}

void mb_in_chunks(mb_call *call, int64_t count, mb_member_cost cost, mb_chunk_work *work,
                  const void *arguments)
{
    if (call->status)
        return;
    const bool on_host = mb_on_host(call);
    if (on_host && count > 1 && cost.elements < LARGE_MEMBER &&
        cost.elements >= LEAST_SHARED_ELEMENTS / count) {
        share_among_threads(call, count, cost.host_bytes, work, arguments);
        return;
    }
    /* The larger chunks come first, so that no later one lacks memory. */
    mb_chunk chunk = {.on_host = on_host};
    int64_t left = mb_ceildiv(count, largest_chunk(call, cost));
    call->chunk_members = mb_ceildiv(count, mb_max(1, left));
    call->batch_members = left && count % left ? mb_ceildiv(call->chunk_members, 2) : 0;
    for (; left > 0; left--) {
        chunk.count = mb_ceildiv(count - chunk.first, left);
        run_chunk(call, work, arguments, chunk);
        chunk.first += chunk.count;
    }
    call->batch_members = 0;
}

void *mb_stack_narrow(mb_stack *stack, void *data, size_t size, mb_chunk chunk)
{
    int64_t skipped = chunk.first * stack->stride;
    stack->count = chunk.count;
    if (stack->pointers)
        stack->pointers += chunk.first;
    if (stack->pointers && chunk.on_host) {
        data = *stack->pointers;
        skipped = stack->offset;
        *stack = mb_single();
    }
    return data ? (char *)data + skipped * (int64_t)size : NULL;
}

static void host_pointers(mb_call *call, void *data, mb_stack stack, size_t size, void **pointers)
{
    (void)call;
    for (int64_t k = 0; k < stack.count; k++)
        pointers[k] = mb_stack_member(stack, data, size, k);
}

void mb_stack_pointers(mb_call *call, void *data, mb_stack stack, size_t size, void **pointers)
{
    if (stack.count > 0)
        MB_RUN(call, mb_cuda_pointers, host_pointers, data, stack, size, pointers);
}

bool mb_are_apart(int64_t m, int64_t n, int64_t ld, mb_stack stack)
{
    if (m <= 0 || n <= 0 || ld < m || stack.count <= 1)
        return true;
    const int64_t farthest = INT64_MAX / 32 / stack.count;
    if (stack.stride > farthest || stack.stride < -farthest)
        return false;
    /* Members that are k places apart overlap if that distance leads from an element to another. */
    const int64_t step = mb_abs(stack.stride);
    for (int64_t k = 1; k < stack.count && k * step / ld < n; k++) {
        const int64_t down = k * step % ld, across = k * step / ld;
        if (down < m || (ld - down < m && across + 1 < n))
            return false;
    }
    return true;
}
