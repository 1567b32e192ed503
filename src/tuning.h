/* The numbers that shape GPU launches. They change speed and rounding, never what is computed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "magma_types.h"

typedef enum {
#define KNOB(constant, ...) constant,
#include "knobs.def"
#undef KNOB
    MB_KNOB_COUNT
} mb_knob;

/* A knob's value on a card of this architecture (compute capability times 100). */
MAGMA_EXTERN int mb_tuned(mb_knob knob, int arch);
/* Its least value on any card, for code that must not ask CUDA yet. */
MAGMA_EXTERN int mb_tuned_least(mb_knob knob);

/* Whether a general product takes one launch: a small matrix does, unless it is so thin that few
 * blocks would do all the work. */
MAGMA_EXTERN bool mb_strips_are_small(int64_t m, int64_t n, bool transposed, int arch);

/* For testers, while no routine runs. */
MAGMA_EXTERN const char *mb_knob_name(mb_knob knob);
/* Overrides the table, or goes back to it for a negative value. */
MAGMA_EXTERN void mb_knob_set(mb_knob knob, int value);
