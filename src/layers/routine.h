/* What a layer keeps for each of its routines: where calls go on to, and the counts of the log. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "layers/next.h"

typedef struct mb_routine {
    const char *name; /* with its underscore */
    _Atomic(struct mb_caller *) callers;
    atomic_llong taken, passed;
    atomic_bool is_in_log;
    struct mb_routine *next_in_log;
} mb_routine;

/* mb_find_next, once for each caller. */
mb_next mb_routine_next(mb_routine *routine, const void *caller);
void mb_routine_count(mb_routine *routine, bool is_taken);

/* In an exported routine, this declares `routine` and `next`. */
#define MB_ROUTINE                                                                                 \
    static mb_routine routine = {.name = __func__};                                                \
    const mb_next next = mb_routine_next(&routine, __builtin_return_address(0))

/* No routine has more than three strings, or reads past their first letters. Callers in C often
 * give no lengths, so we never read theirs. */
#define MB_CALL_FORTRAN(function, ...) (function)(__VA_ARGS__, (size_t)1, (size_t)1, (size_t)1)

#define MB_PASS_ON(...)                                                                            \
    (mb_routine_count(&routine, false), MB_CALL_FORTRAN(next.routine, __VA_ARGS__))
