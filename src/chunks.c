/* mb_in_chunks: cutting a stack into chunks, and taking the scratch memory that they will need. */
#include <math.h>

#include "host/sharing.h"
#include "stack.h"
#include "tuning.h"

typedef struct {
    int64_t count, chunks;
    mb_member_cost cost;
    mb_chunk_work *work;
    const void *arguments;
} job;

static void run_chunk(mb_call *call, const job *j, int64_t first, int64_t count)
{
    MB_SCOPE(call);
    if (!call->status)
        j->work(call, j->arguments, (mb_chunk){first, count, mb_on_host(call)});
}

static void run_in_turn(mb_call *call, const job *j)
{
    for (int64_t left = j->chunks, first = 0; left > 0; left--) {
        const int64_t count = mb_ceildiv(j->count - first, left);
        run_chunk(call, j, first, count);
        first += count;
    }
}

/* Chunks of two could leave one member alone, which would take other kernels and get other bits. */
static void cut(job *j, int64_t most_members)
{
    j->chunks = most_members > 2 ? mb_ceildiv(j->count, most_members) : j->count;
}

static int64_t most_members(const mb_call *call, mb_member_cost cost)
{
    return mb_on_host(call) || cost.fills_the_card ? 1
           : cost.in_one_launch                    ? INT32_MAX
                                                   : MB_MOST_MEMBERS;
}

/* Returns the most scratch memory that a chunk takes. */
static size_t plan_chunks(mb_call *call, const job *j)
{
    const bool differ = j->count % j->chunks != 0;
    call->chunk_members = mb_ceildiv(j->count, j->chunks);
    call->batch_members = differ ? mb_ceildiv(call->chunk_members, 2) : 0;
    call->most_bytes = call->level.bytes;
    call->is_planning = true;
    run_chunk(call, j, 0, call->chunk_members);
    if (differ)
        run_chunk(call, j, 0, call->chunk_members - 1);
    call->is_planning = false;
    return call->most_bytes - call->level.bytes;
}

/* The same, for the largest chunks that stay within the knobs. */
static size_t plan(mb_call *call, job *j)
{
    if (j->chunks == j->count)
        return plan_chunks(call, j);
    const int arch = mb_call_arch(call);
    const double limit = ldexp(mb_tuned(MB_STACK_MB, arch), 20);
    if (!j->cost.in_one_launch)
        cut(j, mb_min(mb_tuned(MB_STACK_CHUNK, arch), MB_MOST_MEMBERS));
    for (;;) {
        const size_t bytes = plan_chunks(call, j);
        if ((double)bytes <= limit || call->chunk_members == 1 || call->status)
            return bytes;
        /* Some of the memory does not shrink with the chunk, so a guess can be too high. */
        cut(j, (int64_t)((double)call->chunk_members * fmin(limit / (double)bytes, 0.875)));
    }
}

/* A thread has a call of its own, for its scratch memory. None starts until all have theirs. */
static void share_among_threads(mb_call *call, const job *j, size_t bytes)
{
    magma_int_t refusal = MAGMA_SUCCESS;
#pragma omp parallel
    {
        struct magma_queue queue = {.backend = &mb_host_backend};
        mb_call own = mb_call_begin(&queue, MAGMA_SUCCESS);
        own.chunk_members = 1;
        if (bytes > 0) {
            mb_scratch_reserve(&own, bytes);
            if (own.status) {
#pragma omp atomic write
                refusal = own.status;
            }
#pragma omp barrier
            mb_note(&own, refusal);
        }
#pragma omp for schedule(guided) nowait
        for (int64_t k = 0; k < j->count; k++)
            run_chunk(&own, j, k, 1);
        const magma_int_t status = mb_call_end(&own);
#pragma omp critical(mb_in_chunks)
        {
            mb_note(call, status);
            call->has_exceeded_plan |= own.most_bytes > bytes;
        }
    }
}

static bool suits_threads(const mb_call *call, const job *j)
{
    return mb_on_host(call) && j->count > 1 && j->cost.elements < LARGE_MEMBER &&
           j->cost.elements >= LEAST_SHARED_ELEMENTS / j->count;
}

static void plan_and_run(mb_call *call, job *j)
{
    MB_SCOPE(call);
    const size_t bytes = plan(call, j);
    if (!call->status && suits_threads(call, j)) {
        share_among_threads(call, j, bytes);
        return;
    }
    mb_scratch_reserve(call, bytes);
    run_in_turn(call, j);
    call->has_exceeded_plan |= call->most_bytes > call->level.bytes + bytes;
}

void mb_in_chunks(mb_call *call, int64_t count, mb_member_cost cost, mb_chunk_work *work,
                  const void *arguments)
{
    if (call->status || count == 0)
        return;
    job j = {.count = count, .chunks = 1, .cost = cost, .work = work, .arguments = arguments};
    if (count > 1)
        cut(&j, most_members(call, cost));
    /* Within another routine's chunk, that one's plan holds. */
    if (call->chunk_members > 0) {
        run_in_turn(call, &j);
        return;
    }
    const size_t earlier = call->most_bytes;
    plan_and_run(call, &j);
    call->most_bytes = earlier > call->most_bytes ? earlier : call->most_bytes;
    call->chunk_members = call->batch_members = 0;
}
