/* Scratch memory is a stack in one buffer, which the queue keeps from call to call. What does not
 * fit there is allocated as a piece of its own until the call ends, and the next call starts with a
 * buffer as large as the most that any has needed. So a repeated call allocates nothing.
 *
 * A graph must not point into that buffer, since a later call may replace it. Captured calls use
 * pieces alone, as do the host and calls without a queue.
 *
 * A queue with a lender keeps only a small buffer, and borrows the pieces beside it. */
#include "call.h"

enum { ALIGNMENT = 256, LARGEST_BESIDE_LENDER = 8 << 20 };
/* No machine has more, and a plan for such sizes would take long. */
static const int64_t MOST_BYTES = (int64_t)1 << 44;

mb_call mb_call_begin(magma_queue_t queue, magma_int_t status)
{
    return (mb_call){.queue = queue, .status = status};
}

static const mb_lender *lender_of(const mb_call *call)
{
    return call->has_buffer ? call->queue->lender : NULL;
}

static magma_int_t allocate_piece(const mb_call *call, size_t bytes, void **memory)
{
    const mb_lender *lender = lender_of(call);
    if (!lender)
        return call->queue->backend->scratch_allocate(call->queue, bytes, memory);
    *memory = lender->lend(lender->owner, bytes);
    return *memory ? MAGMA_SUCCESS : MAGMA_ERR_DEVICE_ALLOC;
}

static void free_pieces(mb_call *call, int first)
{
    const mb_lender *lender = lender_of(call);
    for (int i = first; i < MB_MOST_PIECES && call->pieces[i].memory; i++) {
        if (lender)
            lender->take_back(lender->owner, call->pieces[i].memory);
        else
            call->queue->backend->scratch_free(call->queue, call->pieces[i].memory);
        call->pieces[i].memory = NULL;
        call->pieces[i].bytes = 0;
    }
}

magma_int_t mb_call_end(mb_call *call)
{
    free_pieces(call, 0);
    if (call->has_buffer)
        call->queue->scratch_busy = false;
    if (call->most_bytes > 0) {
        call->queue->last_call.scratch_bytes = call->most_bytes;
        call->queue->last_call.has_exceeded_plan = call->has_exceeded_plan;
    }
    return call->status;
}

/* Where there is no room for it, the queue forgets what it has needed. */
static void grow_buffer(magma_queue_t queue, size_t bytes)
{
    if (queue->scratch)
        queue->backend->scratch_free(queue, queue->scratch);
    const bool failed = queue->backend->scratch_allocate(queue, bytes, &queue->scratch);
    queue->scratch_peak = queue->scratch_bytes = failed ? 0 : bytes;
    if (failed)
        queue->scratch = NULL;
    /* A failure has waited for the device, so a queue that can borrow does not try again. */
    if (failed && queue->lender)
        mb_queue_borrow_all(queue);
}

static bool may_keep(const struct magma_queue *queue, size_t bytes)
{
    return !queue->lender || bytes <= LARGEST_BESIDE_LENDER;
}

/* At the call's first request. */
static void claim_buffer(mb_call *call, size_t bytes)
{
    magma_queue_t queue = call->queue;
    call->has_asked = true;
    if (!queue->keeps_scratch || queue->scratch_busy || queue->backend->is_capturing(queue))
        return;
    call->has_buffer = queue->scratch_busy = true;
    const size_t wanted = bytes > queue->scratch_peak ? bytes : queue->scratch_peak;
    if (wanted > queue->scratch_bytes && may_keep(queue, wanted))
        grow_buffer(queue, wanted);
}

/* A piece outlasts its scope, so that the steps of a loop allocate only once. */
static void open_piece(mb_call *call, size_t bytes)
{
    const int i = call->level.pieces;
    if (i == MB_MOST_PIECES) {
        mb_note(call, MAGMA_ERR_UNKNOWN);
        return;
    }
    if (call->pieces[i].bytes < bytes) {
        void *memory = NULL;
        free_pieces(call, i);
        mb_note(call, allocate_piece(call, bytes, &memory));
        if (call->status)
            return;
        call->pieces[i].memory = memory;
        call->pieces[i].bytes = bytes;
    }
    call->level.pieces++;
    call->level.next = call->pieces[i].memory;
    call->level.room = call->pieces[i].bytes;
}

void mb_scratch_reserve(mb_call *call, size_t bytes)
{
    if (call->status || bytes == 0)
        return;
    if (!call->has_asked)
        claim_buffer(call, bytes);
    if (call->has_buffer && !call->level.next) {
        call->level.next = call->queue->scratch;
        call->level.room = call->queue->scratch_bytes;
    }
    if (bytes > call->level.room)
        open_piece(call, bytes);
    const size_t top = call->level.bytes + bytes;
    if (!call->status && call->has_buffer && top > call->queue->scratch_peak &&
        may_keep(call->queue, top))
        call->queue->scratch_peak = top;
}

/* A plan's arrays get addresses of the right alignment, which nothing follows. */
static char *planned_place(const mb_call *call)
{
    static _Alignas(ALIGNMENT) char start[ALIGNMENT];
    return start + call->level.bytes;
}

static char *real_place(mb_call *call, size_t bytes)
{
    mb_scratch_reserve(call, bytes);
    if (call->status)
        return NULL;
    char *place = call->level.next;
    call->level.next += bytes;
    call->level.room -= bytes;
    return place;
}

void *mb_scratch(mb_call *call, int64_t count, size_t size)
{
    if (count > MOST_BYTES / (int64_t)size)
        mb_note(call, MAGMA_ERR_DEVICE_ALLOC);
    if (call->status)
        return NULL;
    const size_t bytes = (size_t)mb_roundup(mb_max(1, count) * (int64_t)size, ALIGNMENT);
    char *memory = call->is_planning ? planned_place(call) : real_place(call, bytes);
    if (call->status)
        return NULL;
    call->level.bytes += bytes;
    if (call->level.bytes > call->most_bytes)
        call->most_bytes = call->level.bytes;
    return memory;
}

void *mb_scratch_zeroed(mb_call *call, int64_t count, size_t size)
{
    void *memory = mb_scratch(call, count, size);
    if (count > 0)
        mb_clear(call, memory, (size_t)count * size);
    return memory;
}
