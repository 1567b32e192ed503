#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Whether a reference computes row i of a product. With more than 2^31 terms, which only show
 * whether offsets overflow, that is every 31st row and the last 256. Other rows need only be
 * finite. */
static inline bool is_sampled(int64_t i, int64_t rows, int64_t inner)
{
    return rows * inner <= INT32_MAX || i % 31 == 0 || i >= rows - 256;
}
