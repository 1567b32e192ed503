/* Argument checks, written as one condition per argument in the order of the prototype:
 *
 *     return MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_ANY, ...);
 *
 * gives 0, or -i for the first condition i that is false. */
#pragma once

#include "options.h"
#include "queue.h"

#define MB_ANY true
#define MB_CHECK(...) MB_CHECK_FROM(1, __VA_ARGS__)
/* The same for the arguments from number `first` on. */
#define MB_CHECK_FROM(first, ...)                                                                  \
    mb_first_bad(first, (const bool[]){__VA_ARGS__}, sizeof((const bool[]){__VA_ARGS__}))

static inline magma_int_t mb_first_bad(int first, const bool *good, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!good[i])
            return -(first + (magma_int_t)i);
    return MAGMA_SUCCESS;
}

/* An array in the queue's memory, which may be anything if it is `unused`. The GPU needs its
 * elements aligned to their size. A NULL queue stands for the default back end. */
#define MB_ARRAY(queue, pointer, unused)                                                           \
    ((unused) || mb_is_array(queue, pointer, sizeof *(pointer)))

static inline bool mb_is_array(magma_queue_t queue, const void *pointer, size_t size)
{
    return pointer && ((uintptr_t)pointer % size == 0 ||
                       (queue ? queue->backend : mb_default()->backend) == &mb_host_backend);
}

static inline bool mb_ld_holds(int64_t ld, int64_t rows)
{
    return ld >= mb_max(1, rows);
}

/* The two conditions on a view that came as an array and its leading dimension. */
#define MB_MATRIX(queue, A, unused) MB_ARRAY(queue, (A).data, unused), mb_ld_holds((A).ld, (A).m)

static inline bool mb_is_bad_argument(magma_int_t status)
{
    return status < 0 && status > MAGMA_ERR;
}
