/* The way into every algorithm. A routine's internal entry takes any views, of single matrices or
 * of stacks, and hands the work on some of their members to mb_in_chunks:
 *
 *     static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
 *     {
 *         const potrf_args *a = arguments;
 *         factor(call, a->uplo, mb_zmatrix_chunk(a->A, chunk), a->info + chunk.first);
 *     }
 *
 * On the host, a chunk is always one plain matrix, so its leaves need not know of stacks. */
#pragma once

#include "check.h"
#include "view.h"

/* The most members of a chunk, which fit any side of a grid. */
enum { MB_MOST_MEMBERS = 65535 };

typedef struct {
    int64_t first, count;
    bool on_host;
} mb_chunk;

/* How much work one member is. */
typedef struct {
    int64_t elements;
    bool fills_the_card; /* so that members are faster one by one, as single matrices */
    bool in_one_launch;  /* so that only scratch memory limits the size of a chunk */
} mb_member_cost;

typedef void mb_chunk_work(mb_call *call, const void *arguments, mb_chunk chunk);

/* The GPU takes chunks of nearly equal size, one after the other, whose scratch memory is bounded
 * by the knob stack_mb or is that of one member. The host's threads share the members, unless each
 * is large enough for all of them. Each chunk has an MB_SCOPE of its own.
 *
 * `work` is first called for the plan of call.h. It may call other routines' entries, which then
 * are part of that plan. */
MAGMA_EXTERN void mb_in_chunks(mb_call *call, int64_t count, mb_member_cost cost,
                               mb_chunk_work *work, const void *arguments);

/* The same for a leaf that takes only plain arrays: each chunk is one member. If all views
 * `are_plain` already, there is nothing to plan. */
static inline void mb_one_by_one(mb_call *call, bool are_plain, int64_t count, int64_t elements,
                                 mb_chunk_work *work, const void *arguments)
{
    const mb_member_cost cost = {elements, true, false};
    const mb_chunk all = {0, 1, false};
    if (!are_plain)
        mb_in_chunks(call, count, cost, work, arguments);
    else if (!call->status)
        work(call, arguments, all);
}

/* Sets the info of each of these members to 0. */
static inline void mb_clear_infos(mb_call *call, magma_int_t *info, int64_t count)
{
    if (count > 0)
        mb_clear(call, info, (size_t)count * sizeof *info);
}

static inline mb_stack mb_strided(int64_t stride, int64_t count)
{
    const mb_stack stack = {count, stride, NULL, 0};
    return stack;
}

static inline mb_stack mb_pointed(const void *pointers, int64_t count)
{
    const mb_stack stack = {count, 0, (void *const *)pointers, 0};
    return stack;
}

/* The leading dimension of a stack in scratch memory. Its short columns are not padded as far. */
static inline int64_t mb_scratch_rows(int64_t m, int64_t count)
{
    return count > 1 && m < 32 ? mb_roundup(m, 4) : mb_scratch_aligned(m);
}

/* Whether a view's `data` is all that it stands for. */
MAGMA_INLINE bool mb_is_single(mb_stack stack)
{
    return stack.count == 1 && !stack.pointers;
}

/* Whether it has a stride of the kind that cuBLAS takes. */
static inline bool mb_is_forward(mb_stack stack)
{
    return !stack.pointers && stack.stride >= 0;
}

/* Narrows a stack of arrays, with elements of this size, to a chunk. Returns its new `data`. */
MAGMA_EXTERN void *mb_stack_narrow(mb_stack *stack, void *data, size_t size, mb_chunk chunk);

MAGMA_INLINE void *mb_stack_member(mb_stack stack, void *data, size_t size, int64_t k)
{
    return stack.pointers ? (char *)stack.pointers[k] + stack.offset * (int64_t)size
                          : (char *)data + k * stack.stride * (int64_t)size;
}

/* Writes where each member starts to an array in the queue's memory. */
MAGMA_EXTERN void mb_stack_pointers(mb_call *call, void *data, mb_stack stack, size_t size,
                                    void **pointers);

/* A stack of arrays of integers, such as pivots. */
typedef struct {
    magma_int_t *data;
    mb_stack stack;
} mb_integers;

static inline mb_integers mb_integers_of(const magma_int_t *data, mb_stack stack)
{
    const mb_integers integers = {(magma_int_t *)data, stack};
    return integers;
}

static inline mb_integers mb_integers_single(const magma_int_t *data)
{
    return mb_integers_of(data, mb_single());
}

static inline mb_integers mb_integers_chunk(mb_integers x, mb_chunk chunk)
{
    x.data = (magma_int_t *)mb_stack_narrow(&x.stack, x.data, sizeof *x.data, chunk);
    return x;
}

MAGMA_INLINE magma_int_t *mb_integers_member(mb_integers x, int64_t k)
{
    return (magma_int_t *)mb_stack_member(x.stack, x.data, sizeof *x.data, k);
}

/* Whether no two members of a strided stack of m x n matrices share an element. They may
 * interleave. A vector is a matrix of one row. It also holds if a size or ld is bad, which has its
 * own check. */
MAGMA_EXTERN bool mb_are_apart(int64_t m, int64_t n, int64_t ld, mb_stack stack);

/* For MB_CHECK: the condition on a view's array, or on its array of pointers. */
#define MB_MEMBERS(queue, A, unused)                                                               \
    ((A).stack.pointers ? MB_ARRAY(queue, (A).stack.pointers, unused)                              \
                        : MB_ARRAY(queue, (A).data, unused))
/* The two on matrices that came as an array of pointers and a leading dimension. */
#define MB_POINTED(queue, A, unused) MB_MEMBERS(queue, A, unused), mb_ld_holds((A).ld, (A).m)
/* The three on written matrices that came as an array, a leading dimension and a stride. Those that
 * are only read may have any stride. */
#define MB_STRIDED(queue, A, unused)                                                               \
    MB_MATRIX(queue, A, unused), mb_are_apart((A).m, (A).n, (A).ld, (A).stack)
/* The two on written vectors of n neighbouring elements, which came as an array and a stride. */
#define MB_STRIDED_VECTOR(queue, x, n, unused)                                                     \
    MB_ARRAY(queue, (x).data, unused), mb_are_apart(1, n, 1, (x).stack)

#include "common/cstack.h"
#include "common/dstack.h"
#include "common/sstack.h"
#include "common/zstack.h"
