/* Which calls a layer takes, and the way to its core.
 *
 * A layer links neither CUDA nor a BLAS. Those would be loaded into every process, and our BLAS
 * could come before the program's own, whose integers may be wider. */
#pragma once

#include "magma/lapack_core.h"
#include "options.h"

typedef struct {
    mb_knob knob;
    int64_t order; /* for MAGMABLAS_LAPACK_MIN */
    int64_t least; /* for the knob: the least of the sizes that must be large for a gain */
} mb_size;

static inline mb_size mb_order(mb_knob knob, int64_t order)
{
    return (mb_size){knob, order, order};
}

/* With few right-hand sides, a solve with given factors takes less time than their copy. */
static inline mb_size mb_order_and_sides(mb_knob knob, int64_t order, int64_t sides)
{
    return (mb_size){knob, order, mb_min(order, sides)};
}

/* Whether some card could gain. This starts nothing. */
bool mb_is_large(mb_size size);
/* For a large call: the core, or NULL if the call is to be passed on. This starts CUDA. */
const mb_core *mb_core_for(mb_size size);
/* A table of the core, once that has been given. */
const void *mb_core_table(const char *name);

static inline magma_vec_t mb_vec(char letter)
{
    return (magma_vec_t)mb_constant(letter, "NnVvIiAaSsOo", MagmaNoVec);
}

static inline magma_range_t mb_range(char letter)
{
    return (magma_range_t)mb_constant(letter, "AaVvIi", MagmaRangeAll);
}
