/* The powers of two by which a stack's members, or their columns, have been divided. */
#pragma once

#include "index.h"

typedef struct {
    int *data;       /* in the queue's memory, or NULL for zeros */
    int64_t columns; /* of a member, or 0 if all have the same */
} mb_exponents;

/* Of column j in member k. */
MAGMA_INLINE int mb_exponent_at(mb_exponents e, int64_t j, int64_t k)
{
    return !e.data ? 0 : e.data[e.columns ? k * e.columns + j : k];
}
