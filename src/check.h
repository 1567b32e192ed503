/* Argument checks, written as one condition per argument in the order of the prototype:
 *
 *     return MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_ANY, ...);
 *
 * gives 0, or -i for the first condition i that is false. */
#pragma once

#include "index.h"
#include "options.h"

#define MB_ANY true
#define MB_CHECK(...) mb_first_bad((const bool[]){__VA_ARGS__}, sizeof((const bool[]){__VA_ARGS__}))

static inline magma_int_t mb_first_bad(const bool *good, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!good[i])
            return -(magma_int_t)(i + 1);
    return MAGMA_SUCCESS;
}

static inline bool mb_ld_holds(int64_t ld, int64_t rows)
{
    return ld >= mb_max(1, rows);
}

static inline bool mb_is_bad_argument(magma_int_t status)
{
    return status < 0 && status > MAGMA_ERR;
}
