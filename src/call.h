/* One call of a public routine. Every step of its algorithm gets it, and with it the queue, the
 * first error and the scratch memory:
 *
 *     mb_call call = mb_call_begin(queue, MB_CHECK(...));
 *     if (!call.status)
 *         mb_zunmtr(&call, ...);
 *     return mb_report(__func__, mb_call_end(&call));
 *
 * After an error, leaves do nothing, so an algorithm needs no tests between its steps.
 *
 * mb_in_chunks goes through an algorithm twice. The first pass is its *plan*: no array is touched,
 * and scratch memory is only counted. All of that is then taken at once, so a lack of memory
 * changes nothing. */
#pragma once

#include "queue.h"

enum { MB_MOST_PIECES = 32 };

/* The top of the scratch stack. */
typedef struct {
    size_t bytes; /* in use */
    char *next;   /* and where `room` more are free */
    size_t room;
    int pieces;
} mb_scratch_level;

typedef struct {
    magma_queue_t queue;
    magma_int_t status;
    bool is_planning;
    /* The size of a stack's largest chunk, or 0 outside mb_in_chunks. A choice that changes the
     * bits goes by this, and not by the chunk at hand. */
    int64_t chunk_members;
    /* If the chunks differ in size, the members that cuBLAS gets at a time. Otherwise 0. See
     * blas/cuda/zbatches.h. */
    int64_t batch_members;
    /* Whether products in d and z may be those of blas/cuda/zpacked.h. They take scratch memory,
     * and in z an element's two parts share their error. */
    bool packs_doubles;
    /* Whether those in s and c need only be accurate in norm. Their factors' largest elements must
     * then be near 1. See blas/cuda/zsplit.cuh. */
    bool is_normwise;
    size_t most_bytes; /* of scratch memory in use at once */
    bool has_exceeded_plan;

    /* The rest belongs to call.c. */
    mb_scratch_level level;
    bool has_asked, has_buffer;
    struct {
        void *memory;
        size_t bytes;
    } pieces[MB_MOST_PIECES];
} mb_call;

/* With a `status` other than 0, such as a bad argument's, the queue may be NULL. */
MAGMA_EXTERN mb_call mb_call_begin(magma_queue_t queue, magma_int_t status);
/* Gives the scratch memory back, and returns the first error. It does not wait. */
MAGMA_EXTERN magma_int_t mb_call_end(mb_call *call);

/* Keeps `status` if it is the call's first error. */
static inline void mb_note(mb_call *call, magma_int_t status)
{
    if (!call->status)
        call->status = status;
}

static inline bool mb_on_host(const mb_call *call)
{
    return call->queue->backend == &mb_host_backend;
}

/* For mb_tuned. */
static inline int mb_call_arch(const mb_call *call)
{
    return call->queue->backend->device_arch(call->queue->device);
}

/* On the GPU: whether s and c may compute in double, and d and z take methods with more work. */
MAGMA_EXTERN bool mb_has_fast_fp64(const mb_call *call);

/* Whether a step must leave all arrays alone. Launches and cuBLAS's calls test this themselves. */
static inline bool mb_is_idle(const mb_call *call)
{
    return call->status || call->is_planning;
}

/* Algorithms do not ask for the back end. They call their leaves by these macros, which do nothing
 * after an error. */

/* Calls the leaf of the queue's back end. A plan leaves out the host's. */
#define MB_RUN(call, cuda, host, ...)                                                              \
    ((call)->is_planning && mb_on_host(call) ? (void)0 : MB_PLAN(call, cuda, host, __VA_ARGS__))
/* For a host's leaf that takes scratch memory or sets sizes, and so is part of a plan. Like those
 * below, it must test mb_is_idle before it touches an array. */
#define MB_PLAN(call, cuda, host, ...)                                                             \
    ((call)->status ? (void)0 : MB_SELECT((call)->queue, cuda, host)(call, __VA_ARGS__))

/* For leaves that may decline. They return whether they have done the work. */
#define MB_TRY(call, cuda, host, ...)                                                              \
    (!(call)->status && MB_SELECT((call)->queue, cuda, host)(call, __VA_ARGS__))
#define MB_TRY_HOST(call, host, ...)                                                               \
    (!(call)->status && mb_on_host(call) && (host)(call, __VA_ARGS__))
#ifdef MAGMA_HAVE_CUDA
#define MB_TRY_CUDA(call, cuda, ...)                                                               \
    (!(call)->status && !mb_on_host(call) && (cuda)(call, __VA_ARGS__))
#else
#define MB_TRY_CUDA(call, cuda, ...) (sizeof((cuda)(call, __VA_ARGS__)) == 0)
#endif

/* Whether further steps are known to be in vain: the call has failed, or an earlier step has set
 * *info. Only the host can see that without a wait. */
static inline bool mb_is_over(const mb_call *call, const magma_int_t *info)
{
    return call->status || (mb_on_host(call) && !call->is_planning && *info);
}

/* Device memory until the end of the enclosing MB_SCOPE, or else of the call. It may hold anything.
 * Code on the host must test mb_is_idle before it touches that. */
MAGMA_EXTERN void *mb_scratch(mb_call *call, int64_t count, size_t size);
/* Makes sure that the scope can take this many more bytes without allocating. */
MAGMA_EXTERN void mb_scratch_reserve(mb_call *call, size_t bytes);
/* mb_scratch, set to zero bytes. */
MAGMA_EXTERN void *mb_scratch_zeroed(mb_call *call, int64_t count, size_t size);

/* Sets device memory to zero bytes. */
static inline void mb_clear(mb_call *call, void *memory, size_t bytes)
{
    if (!mb_is_idle(call))
        call->status = call->queue->backend->fill(memory, 0, bytes, call->queue);
}

typedef struct {
    mb_call *call;
    mb_scratch_level level;
} mb_scope;

static inline void mb_scope_end(const mb_scope *scope)
{
    scope->call->level = scope->level;
}

/* What is taken from here to the closing brace is free for later steps again. */
#define MB_SCOPE(call)                                                                             \
    const mb_scope scratch_scope                                                                   \
        __attribute__((cleanup(mb_scope_end), unused)) = {call, (call)->level}

typedef struct {
    bool *setting, before;
} mb_setting;

static inline void mb_setting_restore(const mb_setting *s)
{
    *s->setting = s->before;
}

/* Sets one of the call's two choices for products, from here to the closing brace. */
#define MB_WITH(call, choice, wanted)                                                              \
    const mb_setting choice##_before                                                               \
        __attribute__((cleanup(mb_setting_restore), unused)) = {&(call)->choice, (call)->choice};  \
    (call)->choice = (wanted)

/* A leading dimension for a matrix in scratch memory, which starts each column on a cache line. */
static inline int64_t mb_scratch_aligned(int64_t rows)
{
    return mb_roundup(rows, 32);
}

/* Where thread blocks signal to each other, as in cuda/team.cuh. Kernels that follow each other
 * share one, so that it is cleared only once. */
typedef struct {
    void *data;
    uint32_t rounds; /* that earlier kernels may have used */
} mb_sync_buffer;
